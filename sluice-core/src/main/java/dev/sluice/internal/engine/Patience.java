package dev.sluice.internal.engine;

import static dev.sluice.internal.Time.NEVER;
import static dev.sluice.internal.Time.SECOND;

import dev.sluice.internal.ledger.Settings;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Times runs of failures, so that a batch run does not go on for ever getting nowhere. */
final class Patience {
  private static final long LONGEST = 60 * SECOND;

  private final long limit;
  private final Run sinks = new Run("nothing was delivered");
  private final Run queue = new Run("the queue could not be read");
  private boolean lastWasRejection;

  Patience(Settings settings) {
    long idleTimeout = settings.idleTimeout().toNanos();
    if (idleTimeout > 0) {
      limit = Math.min(idleTimeout, LONGEST);
    } else {
      limit = settings.maxMessages() > 0 ? LONGEST : NEVER;
    }
  }

  /** The first failure of a run is timed from {@code since}. */
  void sinkFailed(String reason, boolean rejection, long since, long now) {
    lastWasRejection = rejection;
    sinks.failed(reason, since, now);
  }

  void handled() {
    sinks.endsAt = NEVER;
  }

  void receiveFailed(String reason, long now) {
    queue.failed(reason, now, now);
  }

  /** {@code quiet} says that nothing came and nothing is held. */
  void received(boolean quiet) {
    queue.endsAt = NEVER;
    // A bad message or two on a quiet queue are not a run of failures.
    if (quiet && lastWasRejection) {
      sinks.endsAt = NEVER;
    }
  }

  /**
   * Returns why to give up, if it is time to: after a failure past the limit, or at the limit if
   * messages are held and no write under way can still succeed.
   */
  @Nullable String problem(long now, BooleanSupplier stuck) {
    if (sinks.lastFailedAt >= sinks.endsAt || (now >= sinks.endsAt && stuck.getAsBoolean())) {
      return sinks.problem();
    }
    return queue.lastFailedAt >= queue.endsAt ? queue.problem() : null;
  }

  long wakeAt(long now) {
    return sinks.endsAt > now ? sinks.endsAt : NEVER;
  }

  private final class Run {
    private final String what;
    private long endsAt = NEVER;
    private long lastFailedAt;
    private String lastReason = "";

    Run(String what) {
      this.what = what;
    }

    void failed(String reason, long since, long now) {
      if (endsAt == NEVER && limit != NEVER) {
        endsAt = since + limit;
      }
      lastFailedAt = now;
      lastReason = reason;
    }

    String problem() {
      return "gave up after " + limit / SECOND + " s in which " + what + ": " + lastReason;
    }
  }
}
