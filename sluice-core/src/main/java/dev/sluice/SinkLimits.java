package dev.sluice;

import static dev.sluice.internal.Arguments.atLeast;

import java.time.Duration;

/**
 * What a sink can take.
 *
 * @param concurrency the most writes at once; at 1, records are written in the order received
 * @param batchRecords the most records in a write
 * @param batchBytes the most bytes in a write; a larger record goes alone
 * @param batchAge the longest that a record waits for its batch to fill
 * @param atomic whether a write keeps its order and succeeds or fails whole, so that it may carry
 *     several messages of one FIFO group
 * @param retries how often a {@link Fault#TRANSIENT} failure is resent in place
 */
public record SinkLimits(
    int concurrency,
    int batchRecords,
    long batchBytes,
    Duration batchAge,
    boolean atomic,
    int retries) {

  /** Refuses limits that no write could meet. */
  public SinkLimits {
    atLeast("concurrency", concurrency, 1);
    atLeast("batchRecords", batchRecords, 1);
    atLeast("batchBytes", batchBytes, 1L);
    atLeast("batchAge", batchAge, Duration.ZERO);
    atLeast("retries", retries, 0);
  }

  /** Returns the limits of a sink that takes one record a write. */
  public static SinkLimits single(int concurrency) {
    return new SinkLimits(concurrency, 1, Long.MAX_VALUE, Duration.ZERO, false, 0);
  }

  /** Returns the limits of a sink that takes one {@link #atomic} batch at a time. */
  public static SinkLimits atomicBatches(int records, long bytes, Duration age) {
    return new SinkLimits(1, records, bytes, age, true, 0);
  }

  /** Returns these limits with another number of {@link #retries}. */
  public SinkLimits withRetries(int retries) {
    return new SinkLimits(concurrency, batchRecords, batchBytes, batchAge, atomic, retries);
  }
}
