package dev.sluice.internal.runtime;

import dev.sluice.Relay;
import dev.sluice.internal.Text;
import dev.sluice.internal.Time;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs one kind of trouble, and only counts it for a while after, lest an outage flood the log. */
final class Warnings {
  static final Logger LOG = LoggerFactory.getLogger(Relay.class);

  private static final long QUIET = 5 * Time.SECOND;

  private final String queue;
  private final AtomicLong quietUntil = new AtomicLong(System.nanoTime());
  private final AtomicLong unlogged = new AtomicLong();

  Warnings(String queue) {
    this.queue = Text.printable(queue);
  }

  /** Returns whether the line was logged as a warning, and not just counted. */
  boolean warn(String line) {
    return warn(line, null);
  }

  boolean warn(String line, @Nullable Throwable cause) {
    long now = System.nanoTime();
    long until = quietUntil.get();
    if (now - until >= 0 && quietUntil.compareAndSet(until, now + QUIET)) {
      long others = unlogged.getAndSet(0);
      String more = others == 0 ? "" : " (and " + others + " more since the last report)";
      LOG.warn("{}: {}{}", queue, Text.printable(line), more, cause);
      return true;
    }
    unlogged.incrementAndGet();
    if (LOG.isDebugEnabled()) {
      LOG.debug("{}: {}", queue, Text.printable(line), cause);
    }
    return false;
  }
}
