package dev.sluice.internal.engine;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.NEVER;
import static dev.sluice.internal.Time.SECOND;

import dev.sluice.internal.ledger.Settings;
import java.util.LinkedHashSet;
import java.util.SequencedSet;

/** The message limit and the idle clock of a batch run. With neither set, it keeps nothing. */
final class RunLimits {
  // Remembering every id would grow with the backlog. A message comes again if it was returned
  // or, rarely, soon after its delete.
  private static final int REMEMBERED_RECENT = 10_000;
  private static final int REMEMBERED_UNDELIVERED = 100_000;

  /** A poll may outlast the idle timeout by this much, rather than wait a second less. */
  private static final long SLACK = 100 * MILLISECOND;

  private static final long USUAL_VISIBILITY = 30 * SECOND;

  private final long maxMessages;
  private final long idleTimeout;
  private final long hiddenFor;
  private final SequencedSet<String> recent = new LinkedHashSet<>();
  private final SequencedSet<String> undelivered = new LinkedHashSet<>();
  private long undeliveredAndForgotten;
  private long mayHideMessagesUntil;
  private long distinct;
  private long idleFor;
  private long observedAt;
  private boolean clockRuns;

  RunLimits(Settings settings) {
    this.hiddenFor =
        settings.visibility().isZero() ? USUAL_VISIBILITY : settings.visibility().toNanos();
    this.maxMessages = settings.maxMessages();
    this.idleTimeout = settings.idleTimeout().toNanos();
  }

  boolean areSet() {
    return maxMessages > 0 || idleTimeout > 0;
  }

  /** Notes a message that was not held already. Only one that is new to the run counts. */
  void arrived(String id, long now) {
    if (areSet() && !undelivered.contains(id) && recent.add(id)) {
      distinct++;
      idleFor = 0;
      observedAt = now;
      if (recent.size() > REMEMBERED_RECENT) {
        recent.removeFirst();
      }
    }
  }

  void delivered(String id) {
    undelivered.remove(id);
  }

  void undelivered(String id) {
    if (areSet() && undelivered.add(id) && undelivered.size() > REMEMBERED_UNDELIVERED) {
      undelivered.removeFirst();
      undeliveredAndForgotten++;
    }
  }

  long undeliveredCount() {
    return undelivered.size() + undeliveredAndForgotten;
  }

  /** Brings the idle clock up to now, and says whether it runs from here on. */
  void observe(long now, boolean idle) {
    idleFor += clockRuns ? now - observedAt : 0;
    observedAt = now;
    clockRuns = idle && now >= mayHideMessagesUntil;
  }

  /** Time spent in a receive that failed says nothing about the queue, nor does any it hides. */
  void discount(Poll failed, boolean mayHaveTaken, long now) {
    if (mayHaveTaken) {
      mayHideMessagesUntil = now + hiddenFor;
    }
    observe(now, false);
    idleFor = Math.max(0, idleFor - (now - failed.askedAt()));
  }

  boolean areReached() {
    return (maxMessages > 0 && distinct >= maxMessages)
        || (idleTimeout > 0 && idleFor >= idleTimeout);
  }

  /** Cuts a receive to what cannot overshoot the limit, even if all open ones come back full. */
  int allow(int wanted, int reserved) {
    return maxMessages == 0 ? wanted : Math.clamp(maxMessages - distinct - reserved, 0, wanted);
  }

  /** Cuts a poll's wait so that the run can end on time. */
  int allowWait(int seconds) {
    if (idleTimeout == 0) {
      return seconds;
    }
    long left = (idleTimeout - idleFor + SLACK) / SECOND;
    return (int) Math.min(seconds, Math.max(0, left));
  }

  long wakeAt() {
    boolean counting = idleTimeout > 0 && clockRuns && idleFor < idleTimeout;
    return counting ? observedAt + idleTimeout - idleFor : NEVER;
  }
}
