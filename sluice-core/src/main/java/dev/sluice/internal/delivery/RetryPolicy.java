package dev.sluice.internal.delivery;

import dev.sluice.Backoff;
import dev.sluice.Fault;
import dev.sluice.Outcome.Failure;
import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * Decides whether a failed write is resent in place, and when.
 *
 * @param retries the sink's resends within one attempt
 * @param attempts the attempts made in place, before the message goes back to the queue
 */
record RetryPolicy(int retries, int attempts) {
  private static final Backoff IN_PLACE =
      Backoff.doubling(Duration.ofMillis(200), Duration.ofSeconds(10));

  /** A longer wait is spent on the queue, where it holds no memory. */
  private static final Duration LONGEST_WAIT_IN_PLACE = Duration.ofSeconds(60);

  /** Sending a FIFO head back costs every follower a receive, so it gets more tries here. */
  private static final int FIFO_ATTEMPTS = 5;

  /** A rate limiter picks its victims by chance, so it takes many refusals to single one out. */
  private static final int THROTTLED_TRIES = 10;

  static RetryPolicy of(int retries, boolean fifo) {
    return new RetryPolicy(retries, fifo ? FIFO_ATTEMPTS : 1);
  }

  private static boolean blamesDestination(Fault fault) {
    return fault == Fault.UNAVAILABLE || fault == Fault.THROTTLED;
  }

  /** Returns the write's strikes with this failure counted. */
  static int strikes(Write write, Failure failure) {
    boolean own = !blamesDestination(failure.fault()) || write.othersSucceededMeanwhile;
    return write.strikes + (own ? 1 : 0);
  }

  boolean resends(Failure failure, int strikes) {
    Duration asked = failure.retryAfter();
    if (asked != null && asked.compareTo(LONGEST_WAIT_IN_PLACE) >= 0) {
      return false;
    }
    long tries = attempts * (retries + 1L);
    return switch (failure.fault()) {
      case TRANSIENT, UNAVAILABLE -> strikes < tries;
      case THROTTLED -> strikes < Math.max(tries, THROTTLED_TRIES);
      case UNEXPLAINED -> strikes < attempts;
      case REFUSED, IN_DOUBT, FATAL -> false;
    };
  }

  /** Returns whether a failure that is resent counts towards a run's giving up. */
  boolean endsAnAttempt(Failure failure, int earlierFailures) {
    return earlierFailures >= FIFO_ATTEMPTS
        || (blamesDestination(failure.fault()) && earlierFailures >= retries);
  }

  static long delay(Failure failure, int failures, RandomGenerator random) {
    return Math.max(IN_PLACE.after(failures, random).toNanos(), quietTime(failure));
  }

  /** Returns how long the destination should get no write at all, because it asked so. */
  static long quietTime(Failure failure) {
    Duration asked = failure.retryAfter();
    if (asked == null || asked.isNegative()) {
      return 0;
    }
    return (asked.compareTo(LONGEST_WAIT_IN_PLACE) < 0 ? asked : LONGEST_WAIT_IN_PLACE).toNanos();
  }
}
