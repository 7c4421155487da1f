package dev.sluice;

import dev.sluice.internal.handlers.PullSink;
import java.time.Duration;
import java.util.Optional;

/**
 * Yields a queue's messages for the caller to settle. Each stays hidden until it is settled. No
 * more come while {@link SqsQueue#concurrency} of them are unsettled, nor from a FIFO group that
 * has one unsettled. When the broker closes, those that were taken have until the queue's
 * {@linkplain SqsQueue#stopDeadline stop deadline} to be settled. Safe to share between threads.
 */
public final class Subscriber implements AutoCloseable {
  private final Relay relay;
  private final PullSink sink;

  Subscriber(Relay relay, PullSink sink) {
    this.relay = relay;
    this.sink = sink;
    relay.whenStopping(sink::stopOffering);
  }

  /**
   * Waits for the next message. Returns nothing once the subscriber or its broker is closed.
   *
   * @throws SluiceException.Receive if the queue cannot be read at all
   */
  public Optional<Pending> next() throws InterruptedException {
    return next(Duration.ofNanos(Long.MAX_VALUE));
  }

  /** As {@link #next()}, and returns nothing if no message comes in time. */
  public Optional<Pending> next(Duration timeout) throws InterruptedException {
    Optional<Pending> next = sink.next(timeout);
    if (next.isEmpty()) {
      relay.throwIfFailed();
    }
    return next;
  }

  /** Releases the unsettled messages, and waits until SQS has been told of every outcome. */
  @Override
  public void close() {
    relay.whenStopping(sink::close);
    relay.close();
  }

  /** A message that waits for its outcome. */
  public interface Pending {
    /** Returns the message. */
    Message message();

    /**
     * Settles the message; SQS is told in the background. Returns false, and does nothing, if it
     * was settled already or has been released.
     */
    boolean settle(Outcome outcome);

    /** Settles the message with {@link Outcome#ack}. */
    default boolean ack() {
      return settle(Outcome.ack());
    }
  }
}
