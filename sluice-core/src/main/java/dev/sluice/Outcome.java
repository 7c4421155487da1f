package dev.sluice;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a handler or a sink made of a message or a record. Only {@link Ack} leads to a delete. */
public sealed interface Outcome {
  /** It is done with, and may be deleted. */
  static Outcome ack() {
    return Ack.INSTANCE;
  }

  /** Makes the message visible again at once. */
  static Outcome requeue() {
    return new RetryAfter(Duration.ZERO);
  }

  /** Makes the message visible again after the delay, rounded up to seconds, within 12 hours. */
  static Outcome retryAfter(Duration delay) {
    return new RetryAfter(delay);
  }

  /**
   * The message can never succeed. It goes to the {@link DeadLetters}, or without those back to the
   * queue with a backoff, for the redrive policy to move.
   */
  static Outcome reject(String reason) {
    return new Reject(reason, 0);
  }

  /** A sink's write failed. The reason is logged, so it must hold no secret. */
  static Outcome failure(Fault fault, String reason) {
    return new Failure(fault, reason, null, 0);
  }

  /** See {@link #ack}. */
  record Ack() implements Outcome {
    private static final Ack INSTANCE = new Ack();
  }

  /**
   * See {@link #retryAfter}.
   *
   * @param delay rounded up to seconds, and cut to what remains of SQS's 12 hours
   */
  record RetryAfter(Duration delay) implements Outcome {
    /** Refuses a negative delay. */
    public RetryAfter {
      if (delay.isNegative()) {
        throw new IllegalArgumentException("the delay must not be negative, but is " + delay);
      }
    }
  }

  /**
   * See {@link #reject}.
   *
   * @param reason what is wrong with the message
   * @param status the HTTP status that said so, or 0
   */
  record Reject(String reason, int status) implements Outcome {}

  /**
   * See {@link #failure}.
   *
   * @param fault the kind of failure
   * @param reason one line for the log
   * @param retryAfter how long the destination asked to be left alone, if it did
   * @param status the HTTP status that said so, or 0
   */
  record Failure(Fault fault, String reason, @Nullable Duration retryAfter, int status)
      implements Outcome {}
}
