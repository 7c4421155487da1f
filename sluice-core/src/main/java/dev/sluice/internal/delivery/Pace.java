package dev.sluice.internal.delivery;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.SECOND;

/** How fast a sink may be written to: by its rate limit, and by what it has said of late. */
final class Pace {
  /** Time lost to a late timer is made up for, but no more, so that no burst builds up. */
  private static final long CATCH_UP = 10 * MILLISECOND;

  // After a throttle the slots grow by the larger of these, since each overshoot costs a round.
  private static final double SLOT_A_ROUND = 0.125;
  private static final double SHARE_A_ROUND = 0.005;

  private final int concurrency;
  private final double rate;
  private double slots;

  /** Below this the slots double with each round of writes; above it they creep up. */
  private double doublingUpTo;

  private long nextAt;
  private long quietUntil;
  private long slowedAt = -1;

  Pace(int concurrency, double rate) {
    this.concurrency = concurrency;
    this.rate = rate;
    this.slots = concurrency;
  }

  int slots() {
    return (int) slots;
  }

  /** Returns the most records a second, which may be infinite. */
  double rate() {
    return rate;
  }

  long opensAt() {
    return Math.max(nextAt, quietUntil);
  }

  void started(int records, long now) {
    if (Double.isFinite(rate)) {
      nextAt = Math.max(nextAt, now - CATCH_UP) + (long) Math.ceil(records * (SECOND / rate));
    }
  }

  void answered() {
    slots =
        Math.min(
            concurrency,
            slots + (slots < doublingUpTo ? 1 : Math.max(SLOT_A_ROUND / slots, SHARE_A_ROUND)));
  }

  /** The writes that were under way together halve the slots only once. */
  void throttled(long startedAt, long until, long now) {
    quietUntil = Math.max(quietUntil, until);
    if (startedAt > slowedAt) {
      slowedAt = now;
      slots = Math.max(1, slots / 2);
      doublingUpTo = 0;
    }
  }

  /** A destination that has just come back is not met with everything at once. */
  void rampUp() {
    slots = 1;
    doublingUpTo = concurrency;
  }
}
