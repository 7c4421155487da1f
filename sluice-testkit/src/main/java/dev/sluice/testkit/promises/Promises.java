package dev.sluice.testkit.promises;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Every checker at once, safe to call from many threads. The first breach is kept for {@link
 * #verify}, since it is often seen on a server's thread, where a throw would go unnoticed.
 */
public final class Promises implements Promise {
  private final List<Promise> all;
  private @Nullable AssertionError breach;

  /** Watches a relay to the given number of sinks, which may hold at most the given bytes. */
  public Promises(int sinks, long byteLimit) {
    this.all =
        List.of(
            new BodiesArriveIntact(),
            new NothingIsLost(sinks),
            new NoNeedlessRepeats(),
            new FifoOrderHolds(),
            new MemoryIsBounded(byteLimit));
  }

  /** Watches a relay to one sink from outside, where its memory cannot be seen. */
  public Promises() {
    this(1, Long.MAX_VALUE);
  }

  /** Throws the first breach, if there has been one. */
  public synchronized void verify() {
    if (breach != null) {
      throw breach;
    }
  }

  private synchronized void tell(Consumer<Promise> event) {
    try {
      all.forEach(event);
    } catch (AssertionError e) {
      breach = breach == null ? e : breach;
    }
  }

  @Override
  public void sent(Sent message) {
    tell(promise -> promise.sent(message));
  }

  @Override
  public void writeStarted(int sink, List<String> records) {
    tell(promise -> promise.writeStarted(sink, records));
  }

  @Override
  public void writeEnded(int sink, List<String> records, List<String> confirmed) {
    tell(promise -> promise.writeEnded(sink, records, confirmed));
  }

  @Override
  public void deadLettered(String id) {
    tell(promise -> promise.deadLettered(id));
  }

  @Override
  public void deleted(String id) {
    tell(promise -> promise.deleted(id));
  }

  @Override
  public void holding(long bytes) {
    tell(promise -> promise.holding(bytes));
  }

  @Override
  public void mayRepeat(String id) {
    tell(promise -> promise.mayRepeat(id));
  }
}
