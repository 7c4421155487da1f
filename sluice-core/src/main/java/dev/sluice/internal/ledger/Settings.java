package dev.sluice.internal.ledger;

import dev.sluice.Backoff;
import java.time.Duration;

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
    Duration stopDeadline) {}
