package dev.sluice.bench.standin;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;

/** Runs tasks later, on the stand-in's thread. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // Timers are never cancelled; they end with the thread.
public record Timers(ScheduledExecutorService thread) {
  public static long nowMillis() {
    return NANOSECONDS.toMillis(System.nanoTime());
  }

  void after(Duration delay, Runnable task) {
    if (delay.isZero()) {
      task.run();
    } else {
      thread.schedule(task, delay.toNanos(), NANOSECONDS);
    }
  }

  public void every(Duration period, Runnable task) {
    thread.scheduleAtFixedRate(task, period.toNanos(), period.toNanos(), NANOSECONDS);
  }
}
