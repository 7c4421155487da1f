package dev.sluice.cli.dlq;

import dev.sluice.cli.runtime.StopRequest;
import java.time.Duration;

/** Spaces out sends to a rate. Time that went unused is not made up for. */
final class Pace {
  /** Lets a fast rate be met although the system cannot sleep as briefly as one gap. */
  private static final long SLACK = Duration.ofMillis(10).toNanos();

  private final double perSecond;
  private final StopRequest stop;
  private long due = System.nanoTime();

  Pace(double perSecond, StopRequest stop) {
    this.perSecond = perSecond;
    this.stop = stop;
  }

  /** Returns how many may go together without making a burst. */
  int burst() {
    return (int) Math.max(1, perSecond / 10);
  }

  /** Waits for the turn of so many, and returns false if the stop is asked for first. */
  boolean await(int count) {
    return stop.sleep(reserve(count));
  }

  private synchronized Duration reserve(int count) {
    long now = System.nanoTime();
    long wait = Math.max(due - now, -SLACK);
    due = now + wait + (long) (count * 1e9 / perSecond);
    return Duration.ofNanos(wait);
  }
}
