package dev.sluice.simulation;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.SECOND;
import static dev.sluice.simulation.SimulatedSink.accepting;
import static dev.sluice.simulation.SimulatedSink.answering;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.SinkLimits;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rate limits, the user's and the destination's. Every time is on the manual clock. */
class ThrottlingTest {
  private static final long QUICK = 20 * MILLISECOND;
  private static final SinkLimits HUNDRED = SinkLimits.single(100);

  private World world;

  private int mostRecordsInASecond() {
    Map<Long, Integer> bySecond = new HashMap<>();
    world.writes.forEach(
        write -> bySecond.merge(write.at() / SECOND, write.records().size(), Integer::sum));
    return bySecond.values().stream().max(Integer::compare).orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, 20, 2000})
  void theLimitIsMetAndLittleIsFetchedOnlyToWait(double rate) {
    world = World.standard(accepting(HUNDRED.withRate(rate), QUICK));
    world.sendNumbered((int) (rate * 12), 1);
    world.start();
    world.runFor(10);

    assertThat((double) world.written().size()).isBetween(rate * 9.7, rate * 10 + 1);
    assertThat((double) world.hidden().size()).isLessThanOrEqualTo(rate * 0.1 + 15);
  }

  @Test
  void resendsCountAgainstTheLimit() {
    Set<String> seen = new HashSet<>();
    world =
        World.standard(
            answering(
                HUNDRED.withRate(50).withRetries(1),
                QUICK,
                record ->
                    seen.add(record.id())
                        ? Outcome.failure(Fault.TRANSIENT, "once")
                        : Outcome.ack()));
    world.sendNumbered(200, 1);
    world.start();
    world.drain();

    assertThat(world.written()).hasSize(400);
    assertThat(mostRecordsInASecond()).isLessThanOrEqualTo(51);
  }

  @Test
  void aBatchIsNoMoreThanASecondsWorth() {
    world =
        World.standard(
            accepting(
                SinkLimits.atomicBatches(1000, 1 << 20, Duration.ofSeconds(1)).withRate(30),
                QUICK));
    world.sendNumbered(300, 1);
    world.start();
    world.drain();

    assertThat(mostRecordsInASecond()).isEqualTo(30);
    assertThat(world.seconds()).isBetween(9.0, 10.5);
  }

  @Test
  void aDestinationsRefusalsSlowTheWholePipelineToWhatItTakes() {
    Map<Long, Integer> taken = new HashMap<>();
    world =
        World.standard(
            answering(
                HUNDRED,
                QUICK,
                record ->
                    taken.merge(world.clock.now() / (SECOND / 10), 1, Integer::sum) <= 30
                        ? Outcome.ack()
                        : Outcome.failure(Fault.THROTTLED, "429")));
    world.sendNumbered(6000, 1);
    SimulatedRelay relay = world.start();
    world.drain();

    assertThat(world.written()).as("under a tenth is refused").hasSizeLessThan(6600);
    assertThat(world.seconds()).as("it takes 300 a second").isLessThan(40);
    assertThat(relay.engine.stats().received()).isEqualTo(6000);
    assertThat(world.notices).isEmpty();
  }

  @Test
  void aDestinationThatThrottlesEverythingIsLeftAloneAndSpendsNoReceives() {
    world =
        World.standard(
            answering(HUNDRED, QUICK, record -> Outcome.failure(Fault.THROTTLED, "429")));
    world.acceptDeadLetters();
    world.sendNumbered(1000, 1);
    world.start();
    world.runFor(600);

    assertThat(world.writes).hasSizeLessThan(600);
    assertThat(world.remaining()).hasSize(1000).allMatch(message -> message.receiveCount() <= 1);
  }
}
