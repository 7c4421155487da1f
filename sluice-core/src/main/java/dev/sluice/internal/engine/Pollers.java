package dev.sluice.internal.engine;

import static dev.sluice.internal.Time.MILLISECOND;

import dev.sluice.Backoff;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The receives that are open, and how many the queue's replies say are worth having open. */
final class Pollers {
  static final int MOST = 128;

  private static final Backoff AFTER_FAILURE =
      Backoff.doubling(Duration.ofMillis(100), Duration.ofSeconds(10));

  /** Keeps short polls of an empty queue from running up the bill. */
  private static final long EMPTY_POLL_PERIOD = 200 * MILLISECOND;

  /** A poll open this long is waiting for messages, not for the network. */
  private static final long PARKED_AFTER = 250 * MILLISECOND;

  private static final int MOST_PARKED = 4;

  private final int most;
  private final RandomGenerator random;
  private final List<Poll> open = new ArrayList<>();
  private final RoundTrip roundTrip = new RoundTrip();
  private int allowed = 1;
  private int reserved;
  private int failures;
  private long notBefore;

  Pollers(int most, RandomGenerator random) {
    this.most = most;
    this.random = random;
  }

  boolean mayOpen(long now) {
    return open.size() < allowed && now >= notBefore;
  }

  Poll open(int count, int waitSeconds, long now) {
    Poll poll = new Poll(count, waitSeconds, now);
    open.add(poll);
    reserved += count;

    return poll;
  }

  void answered(Poll poll, int messages, long now) {
    failures = 0;
    if (messages < poll.count()) {
      allowed = Math.max(1, Math.min(allowed, open.size()) - 1);
    } else {
      roundTrip.sample(now - poll.askedAt(), now);
      // A FIFO queue of few groups gives full replies however many polls wait their turn.
      boolean surplus =
          open.size() > MOST_PARKED && now - open.get(MOST_PARKED).askedAt() > PARKED_AFTER;
      if (!surplus) {
        allowed = Math.min(most, allowed + 1);
      }
    }
    if (messages == 0) {
      notBefore = Math.max(notBefore, poll.askedAt() + EMPTY_POLL_PERIOD);
    }
    close(poll);
  }

  void failed(Poll poll, long now) {
    close(poll);
    // Calls that fail together are one failure.
    if (failures == 0 || poll.askedAt() >= notBefore) {
      notBefore = now + AFTER_FAILURE.after(++failures, random).toNanos();
    }
    allowed = Math.max(1, allowed / 2);
  }

  private void close(Poll poll) {
    open.remove(poll);
    reserved -= poll.count();
  }

  int openCount() {
    return open.size();
  }

  /** Returns how many messages the open polls could bring. */
  int reserved() {
    return reserved;
  }

  boolean areFailing() {
    return failures > 0;
  }

  long notBefore() {
    return notBefore;
  }

  double roundTrip() {
    return roundTrip.estimate();
  }
}
