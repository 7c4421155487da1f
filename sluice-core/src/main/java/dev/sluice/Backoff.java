package dev.sluice;

import static dev.sluice.internal.Arguments.atLeast;
import static dev.sluice.internal.Arguments.within;

import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * A schedule of waits between tries.
 *
 * @param first the wait after the first failure
 * @param longest the most that any wait can be, up to 12 hours
 * @param factor what each further failure multiplies the wait by
 * @param jitter the share, from 0 to 1, by which a wait is made shorter or longer at random
 */
public record Backoff(Duration first, Duration longest, double factor, double jitter) {
  /** Refuses a schedule that shrinks, or that SQS could not keep. */
  public Backoff {
    atLeast("first", first, Duration.ZERO);
    within("longest", longest, first, Duration.ofHours(12));
    atLeast("factor", factor, 1.0);
    within("jitter", jitter, 0.0, 1.0);
  }

  /** Returns a schedule that doubles, with a fifth of jitter. */
  public static Backoff doubling(Duration first, Duration longest) {
    return new Backoff(first, longest, 2, 0.2);
  }

  /** Returns the wait after the given number of failures, counted from 1. */
  public Duration after(int failures, RandomGenerator random) {
    // The growth is capped on its own, as infinity times a first wait of zero is not a number.
    double growth = Math.min(Math.pow(factor, Math.max(0, failures - 1)), Long.MAX_VALUE);
    double wait = Math.min(first.toNanos() * growth, (double) longest.toNanos());
    double jittered = wait * (1 + jitter * (2 * random.nextDouble() - 1));
    return Duration.ofNanos(Math.min((long) jittered, longest.toNanos()));
  }
}
