package dev.sluice.internal.runtime;

import static dev.sluice.internal.Time.MILLISECOND;

import dev.sluice.internal.ledger.ReceiptCall;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Picks the thread for each call to SQS. Not thread-safe.
 *
 * <p>Virtual threads cost a third less CPU a message, but handlers that hog every carrier would
 * starve them. So they are used only while messages are finishing by the thousand a second, which
 * shows that nothing is hogging, and never for a renewal.
 */
final class CallThreads implements AutoCloseable {
  private static final int DELETE_CALLS = 10;
  private static final long WITHIN = 100 * MILLISECOND;

  private final ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor();
  private final ExecutorService platform =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("sluice-sqs-", 0).daemon().factory());
  private int deleteCalls;
  private long countedSince;
  private long briskUntil;

  Executor forReceive(long now) {
    return now < briskUntil ? virtual : platform;
  }

  Executor forBatch(ReceiptCall call) {
    if (call.kind() != ReceiptCall.Kind.DELETE) {
      return platform;
    }
    long now = call.sentAt();
    if (++deleteCalls == DELETE_CALLS) {
      briskUntil = now - countedSince <= WITHIN ? now + WITHIN : 0;
      countedSince = now;
      deleteCalls = 0;
    }
    return forReceive(now);
  }

  /** Does not wait, as a stop that was cut short has no time left. */
  @Override
  public void close() {
    virtual.shutdownNow();
    platform.shutdownNow();
  }
}
