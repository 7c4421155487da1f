package dev.sluice.internal.runtime;

import static dev.sluice.internal.Time.NEVER;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** A relay's clock, and the thread that rings when the engine has asked to be woken. */
final class Alarm {
  private final long origin = System.nanoTime();
  private final AtomicLong ringAt = new AtomicLong();
  private final Thread thread;
  private volatile boolean closed;

  Alarm(String name, Runnable ring) {
    // Not a daemon: a running relay keeps its process alive.
    this.thread = Thread.ofPlatform().name(name).daemon(false).unstarted(() -> run(ring));
  }

  long now() {
    return System.nanoTime() - origin;
  }

  /** Starts the thread, which rings at once. */
  void start() {
    thread.start();
  }

  /** Rings no later than the given time. Ringing early is harmless, and saves most wake-ups. */
  void ringBy(long time) {
    if (time < ringAt.get()) {
      ringAt.accumulateAndGet(time, Math::min);
      LockSupport.unpark(thread);
    }
  }

  void close() {
    closed = true;
    LockSupport.unpark(thread);
  }

  private void run(Runnable ring) {
    while (!closed) {
      long wait = ringAt.get() - now();
      if (wait > 0) {
        LockSupport.parkNanos(wait);
      } else {
        ringAt.set(NEVER);
        ring.run();
      }
    }
  }
}
