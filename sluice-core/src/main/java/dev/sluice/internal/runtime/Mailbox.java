package dev.sluice.internal.runtime;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Runs events one at a time, on the thread of whoever posts while no other is running.
 *
 * <p>An owner thread would cost a context switch for each event. A lock would let a virtual thread
 * that cannot get a carrier, because handlers hog them all, hold up the renewals queued behind it.
 * Here nobody ever waits.
 */
final class Mailbox {
  private final Queue<Runnable> events = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean running = new AtomicBoolean();
  private final Runnable afterEach;
  private final Consumer<Throwable> onCrash;

  Mailbox(Runnable afterEach, Consumer<Throwable> onCrash) {
    this.afterEach = afterEach;
    this.onCrash = onCrash;
  }

  void post(Runnable event) {
    events.add(event);
    // Checked again after letting go, for an event whose poster found the mailbox still taken.
    while (!events.isEmpty() && running.compareAndSet(false, true)) {
      try {
        Runnable next = events.poll();
        if (next != null) {
          next.run();
          afterEach.run();
        }
      } catch (Throwable e) {
        onCrash.accept(e);
      } finally {
        running.set(false);
      }
    }
  }
}
