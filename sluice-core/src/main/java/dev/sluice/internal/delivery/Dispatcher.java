package dev.sluice.internal.delivery;

import static dev.sluice.internal.Time.NEVER;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Outcome.Failure;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import dev.sluice.internal.ledger.Delivery;
import dev.sluice.internal.ledger.Lease;
import dev.sluice.internal.ledger.Settings;
import dev.sluice.internal.ledger.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Hands each message's records to every sink's lane, and acts on what the sinks answer. */
public final class Dispatcher implements Delivery.Starter {
  /** Hears of outcomes. */
  public interface Listener {
    void finished(Lease lease, Outcome outcome, long now);

    /** An attempt has failed, and the destination asked for no other until {@code quietUntil}. */
    void attemptFailed(Outcome outcome, long quietUntil, long now);
  }

  private final List<Lane> lanes = new ArrayList<>();
  private final boolean fifo;
  private final Tally tally;
  private final RandomGenerator random;
  private boolean hasAbandoned;

  public Dispatcher(List<Sink> sinks, Settings settings, Tally tally, RandomGenerator random) {
    for (Sink sink : sinks) {
      lanes.add(new Lane(lanes.size(), sink, settings));
    }
    this.fifo = settings.fifo();
    this.tally = tally;
    this.random = random;
  }

  @Override
  public Delivery start(Lease lease, long now) {
    List<SinkRecord> records = lease.records();
    Join join = new Join(lease, records.size() * lanes.size(), () -> hasAbandoned = true);
    for (Lane lane : lanes) {
      if (fifo && !lane.keepsOrder()) {
        Parcel first = new Parcel(join, records.getLast(), null);
        for (int i = records.size() - 2; i >= 0; i--) {
          first = new Parcel(join, records.get(i), first);
        }
        lane.add(first, now);
      } else {
        for (SinkRecord record : records) {
          lane.add(new Parcel(join, record, null), now);
        }
      }
    }
    return join;
  }

  public void dispatch(long now, boolean flush, Consumer<Write> start) {
    if (hasAbandoned) {
      hasAbandoned = false;
      lanes.forEach(Lane::dropAbandoned);
    }
    for (Lane lane : lanes) {
      lane.dispatch(now, flush, start);
    }
  }

  /** Takes a sink's answer, which has one outcome for each record. */
  public void written(Write write, List<Outcome> outcomes, long now, Listener listener) {
    Lane lane = write.lane;
    Write resend = new Write(lane, new ArrayList<>(), write.position);
    List<Parcel> suspects = new ArrayList<>();
    boolean splits =
        outcomes.size() > 1 && outcomes.stream().filter(each -> isSuspect(write, each)).count() > 1;
    boolean succeeded = false;

    for (int i = 0; i < outcomes.size(); i++) {
      Parcel parcel = write.parcels.get(i);
      Outcome outcome = outcomes.get(i);
      if (outcome instanceof Outcome.Ack) {
        succeeded = true;
        if (parcel.next() != null && !parcel.join().isAbandoned()) {
          lane.add(parcel.next(), now);
        }
      } else if (splits && isSuspect(write, outcome)) {
        suspects.add(parcel);
        outcome = null;
      } else if (outcome instanceof Failure failure) {
        outcome = failed(write, parcel, failure, resend, now, listener);
      } else {
        listener.attemptFailed(outcome, now, now);
      }
      parcel.join().writeEnded(outcome);
      Outcome verdict = parcel.join().verdict();
      if (verdict != null) {
        listener.finished(parcel.join().lease, verdict, now);
      }
    }

    lane.writeEnded(write, succeeded, now);
    if (!resend.parcels.isEmpty()) {
      park(resend);
    }
    if (!suspects.isEmpty()) {
      int half = suspects.size() / 2;

      park(write.part(suspects.subList(0, half), 0));
      park(write.part(suspects.subList(half, suspects.size()), half));
    }
  }

  /** Returns the parcel's final outcome, or adds it to the resend and returns null. */
  private @Nullable Outcome failed(
      Write write, Parcel parcel, Failure failure, Write resend, long now, Listener listener) {
    Lane lane = write.lane;
    long quietUntil = now + RetryPolicy.quietTime(failure);
    if (!write.othersSucceededMeanwhile) {
      lane.quietUntil(quietUntil);
    }
    int strikes = RetryPolicy.strikes(write, failure);
    if (!lane.policy.resends(failure, strikes)) {
      Outcome last = isRefusal(failure) ? Outcome.reject(failure.reason()) : failure;
      listener.attemptFailed(last, now, now);
      return last;
    }
    if (lane.policy.endsAnAttempt(failure, write.failures)) {
      listener.attemptFailed(failure, quietUntil, now);
    }
    tally.add(Tally.Count.RETRIED);
    resend.parcels.add(parcel);
    resend.failures = write.failures + 1;
    resend.strikes = Math.max(resend.strikes, strikes);
    resend.lastFailedAt = now;
    // After a throttle the lane is quiet, so only the write's own company can vouch for the sink.
    resend.vouchedSince = failure.fault() == Fault.THROTTLED ? write.startedAt : now;
    resend.dueAt =
        Math.max(resend.dueAt, now + RetryPolicy.delay(failure, resend.failures, random));
    return null;
  }

  private void park(Write write) {
    write.lane.park(write);
    // Its messages may have been withdrawn while it was being written.
    hasAbandoned |= write.parcels.stream().anyMatch(parcel -> parcel.join().isAbandoned());
  }

  /** Returns whether the failure points to some record of the write, and not to the destination. */
  private static boolean isSuspect(Write write, Outcome outcome) {
    return isRefusal(outcome)
        || (write.othersSucceededMeanwhile
            && outcome instanceof Failure failure
            && failure.fault() == Fault.UNAVAILABLE);
  }

  private static boolean isRefusal(Outcome outcome) {
    return outcome instanceof Failure failure && failure.fault() == Fault.REFUSED;
  }

  @Override
  public boolean takesWholeGroups() {
    return lanes.size() == 1 && lanes.getFirst().keepsOrder();
  }

  /**
   * Returns how many messages it takes to keep the slowest sink busy. A faster sink must not run
   * far ahead, as what it has confirmed is repeated if a stop cannot wait for the slower one.
   */
  public int capacity() {
    double rate = drainRate();
    int least = Integer.MAX_VALUE;
    double needed = 0;
    for (Lane lane : lanes) {
      least = Math.min(least, lane.capacity());
      needed = Double.isNaN(rate) ? 0 : Math.max(needed, lane.capacityFor(rate));
    }
    return Math.max(least, (int) needed);
  }

  /** Returns the messages a second that the slowest sink can take, or NaN if not yet known. */
  public double drainRate() {
    double slowest = Double.POSITIVE_INFINITY;
    for (Lane lane : lanes) {
      slowest = Math.min(slowest, lane.drainRate());
    }
    return slowest;
  }

  public boolean isWriting() {
    return lanes.stream().anyMatch(Lane::isWriting);
  }

  /** Returns whether messages are waiting on a sink, and not just for a batch to fill. */
  public boolean isBusy(long now) {
    for (Lane lane : lanes) {
      if (lane.isBusy(now)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether it takes a new message to tell a dead sink from a run of bad messages. */
  public boolean isStuck(long now) {
    for (Lane lane : lanes) {
      if (lane.isStuck(now)) {
        return true;
      }
    }
    return false;
  }

  public long wakeAt() {
    long wakeAt = NEVER;
    for (Lane lane : lanes) {
      wakeAt = Math.min(wakeAt, lane.wakeAt());
    }
    return wakeAt;
  }
}
