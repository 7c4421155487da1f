package dev.sluice;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void waitsGrowByTheFactorUpToTheLongest() {
    Backoff backoff = new Backoff(ofSeconds(5), ofSeconds(30), 2, 0);

    assertThat(IntStream.rangeClosed(1, 5).mapToObj(n -> backoff.after(n, random).toSeconds()))
        .containsExactly(5L, 10L, 20L, 30L, 30L);
  }

  @Test
  void noNumberOfFailuresOverflows() {
    assertThat(Backoff.doubling(ofSeconds(5), ofMinutes(15)).after(Integer.MAX_VALUE, random))
        .isBetween(ofMinutes(12), ofMinutes(15));
    assertThat(Backoff.doubling(Duration.ZERO, ofMinutes(15)).after(Integer.MAX_VALUE, random))
        .isZero();
  }
}
