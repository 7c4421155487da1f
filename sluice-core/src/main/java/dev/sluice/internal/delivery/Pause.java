package dev.sluice.internal.delivery;

import static dev.sluice.internal.Time.SECOND;

import dev.sluice.Backoff;
import dev.sluice.Fault;
import dev.sluice.internal.ledger.Settings;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * Tells an outage from bad messages. Failures in a row begin a pause, which goes in rounds: a held
 * message is tried, and if that fails, some new ones. One success ends it.
 */
final class Pause {
  /** While bad messages may be the cause, the first rounds come quickly and try ever more. */
  private static final int SEARCH_ROUNDS = 5;

  private static final int SEARCH_WIDTH = 10;
  private static final Duration FIRST_SEARCH_GAP = Duration.ofMillis(50);
  private static final Duration FIRST_GAP = Duration.ofMillis(200);

  /** This soon after a failure, the destination is unlikely to have just come back. */
  private static final long RIGHT_AFTER = SECOND / 2;

  private static final long DEAD_END = 15 * 60 * SECOND;

  private final Settings.Pausing settings;
  private final boolean keepsOrder;
  private final RandomGenerator random;
  private final Set<String> unexplained = new HashSet<>();
  private final Set<String> refused = new HashSet<>();
  private int unavailable;

  private boolean on;
  private boolean searching;
  private long since;
  private int rounds;
  private int searches;
  private long nextRoundAt;
  private int newLeft;
  private long heldFailedAt;
  private long newTriedAt;

  /** With {@code keepsOrder}, a new message must not be the one that happens to find it back. */
  Pause(Settings.Pausing settings, boolean keepsOrder, RandomGenerator random) {
    this.settings = settings;
    this.keepsOrder = keepsOrder;
    this.random = random;
  }

  boolean isOn() {
    return on;
  }

  long since() {
    return since;
  }

  /** Counts a failure, and returns whether it begins a pause. */
  boolean failed(Fault fault, String messageId, long now) {
    if (on) {
      return false;
    }
    switch (fault) {
      case UNAVAILABLE -> unavailable++;
      case REFUSED -> refused.add(messageId);
      case TRANSIENT, UNEXPLAINED, IN_DOUBT -> unexplained.add(messageId);
      case THROTTLED, FATAL -> {}
    }
    int limit = settings.failures();
    on = unavailable >= limit || unexplained.size() >= limit || refused.size() >= 2L * limit;
    if (on) {
      probeFailed(fault);
      since = now;
      newTriedAt = now;
      rounds = 0;
      searches = 0;
      newLeft = 0;
      beginRound(now);
    }
    return on;
  }

  /** An outage can end on a bad message, so it is the latest failure that says what to suspect. */
  void probeFailed(Fault fault) {
    if (fault != Fault.THROTTLED) {
      // A search through requests that hang would take every slot for as long as they do.
      searching = fault != Fault.UNAVAILABLE && fault != Fault.IN_DOUBT;
    }
  }

  boolean isSearching() {
    return searching;
  }

  /** Counts a success, and returns whether it ends a pause. One begun before it proves nothing. */
  boolean succeeded(long startedAt) {
    if (on && startedAt < since) {
      return false;
    }
    unavailable = 0;
    if (!unexplained.isEmpty() || !refused.isEmpty()) {
      unexplained.clear();
      refused.clear();
    }
    boolean ends = on;
    on = false;
    return ends;
  }

  long nextRoundAt() {
    return nextRoundAt;
  }

  void beginRound(long now) {
    Duration longest = settings.longestGap();
    Duration first = searching ? FIRST_SEARCH_GAP : FIRST_GAP;
    Backoff gaps = Backoff.doubling(first.compareTo(longest) < 0 ? first : longest, longest);
    nextRoundAt = now + gaps.after(++rounds, random).toNanos();
  }

  /** The round's held message has not got through, so it is the turn of new ones. */
  void heldFailed(long now) {
    heldFailedAt = now;
    if (searching && searches < SEARCH_ROUNDS) {
      newLeft += SEARCH_WIDTH << searches++;
    } else {
      newLeft = Math.max(newLeft, searching ? SEARCH_WIDTH : 1);
    }
  }

  /** Returns how many new messages may be tried now. */
  int newLeft(long now, boolean anyHeld) {
    return keepsOrder && anyHeld && !searching && now - heldFailedAt > RIGHT_AFTER ? 0 : newLeft;
  }

  /** Says yes once in each long spell in which no new message came to clear or blame the held. */
  boolean givesUpOnOne(long now) {
    boolean deadEnd = searching && now - newTriedAt >= DEAD_END;
    newTriedAt = deadEnd ? now : newTriedAt;
    return deadEnd;
  }

  void triedNew(long now) {
    newTriedAt = now;
    newLeft = Math.max(0, newLeft - 1);
  }
}
