package dev.sluice.internal.engine;

import static dev.sluice.internal.Time.NEVER;
import static dev.sluice.internal.Time.SECOND;

import dev.sluice.internal.ledger.Settings;

/** Times a run of failures, so that a batch run does not go on for ever getting nowhere. */
final class Patience {
  private static final long LONGEST = 60 * SECOND;

  private final long limit;
  private long endsAt = NEVER;
  private long lastFailedAt;
  private String lastReason = "";

  Patience(Settings settings) {
    long idleTimeout = settings.idleTimeout().toNanos();
    if (idleTimeout > 0) {
      limit = Math.min(idleTimeout, LONGEST);
    } else {
      limit = settings.maxMessages() > 0 ? LONGEST : NEVER;
    }
  }

  /** Notes a failure. The first of a run is timed from {@code since}. */
  void failed(String reason, long since, long now) {
    if (endsAt == NEVER && limit != NEVER) {
      endsAt = since + limit;
    }
    lastFailedAt = now;
    lastReason = reason;
  }

  void succeeded() {
    endsAt = NEVER;
  }

  boolean isOver(long now) {
    return now >= endsAt;
  }

  boolean hasFailedPastTheLimit() {
    return lastFailedAt >= endsAt;
  }

  String problem(String what) {
    return "gave up after " + limit / SECOND + " s in which " + what + ": " + lastReason;
  }

  long wakeAt(long now) {
    return endsAt > now ? endsAt : NEVER;
  }
}
