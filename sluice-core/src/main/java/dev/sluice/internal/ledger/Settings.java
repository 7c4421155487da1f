package dev.sluice.internal.ledger;

import dev.sluice.Backoff;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the user chose for one relay.
 *
 * @param receiveBatch the most messages in a receive
 * @param mostPolls the most receives open at once
 * @param visibility the lease that is asked for and renewed; zero leaves it to the queue
 * @param batchSize a cap on every sink's batches
 * @param maxMessages zero for no limit
 * @param idleTimeout zero for no limit
 * @param backoff how long a failed message stays hidden, by its receive count
 */
public record Settings(
    boolean fifo,
    Duration waitTime,
    int receiveBatch,
    int mostPolls,
    Duration visibility,
    int batchSize,
    long maxMessages,
    Duration idleTimeout,
    Backoff backoff,
    Duration stopDeadline,
    Pausing pausing,
    DeadLetterPolicy.@Nullable Wrapper deadLetters) {

  /** How many failures in a row begin a pause, and how far apart its probes get. */
  public record Pausing(int failures, Duration longestGap) {
    public static final Pausing DEFAULT = new Pausing(5, Duration.ofSeconds(10));
  }
}
