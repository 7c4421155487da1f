package dev.sluice.bench.standin;

import java.time.Duration;
import java.util.function.IntConsumer;

/** Sends messages at even intervals. */
final class Trickle {
  private final Duration interval;
  private boolean started;
  private long startNanos;

  Trickle(int perSecond) {
    interval = Duration.ofSeconds(1).dividedBy(perSecond);
  }

  /** Reports the number sent so far, each time it grows. Later calls do nothing. */
  void start(Timers timers, IntConsumer sent) {
    if (started) {
      return;
    }
    started = true;
    startNanos = System.nanoTime();
    timers.every(
        interval, () -> sent.accept((int) ((System.nanoTime() - startNanos) / interval.toNanos())));
  }

  /** When the message was due, so that a late timer cannot hide latency. */
  long sentAtNanos(int sequence) {
    return startNanos + (sequence + 1L) * interval.toNanos();
  }
}
