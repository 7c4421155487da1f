package dev.sluice.internal.ledger;

import static dev.sluice.internal.Time.MILLISECOND;
import static dev.sluice.internal.Time.NEVER;

import dev.sluice.Backoff;
import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.internal.ledger.Lease.State;
import dev.sluice.internal.ledger.ReceiptCall.Entry;
import dev.sluice.internal.ledger.ReceiptCall.Kind;
import dev.sluice.internal.ledger.ReceiptCall.Result;
import dev.sluice.internal.ledger.Tally.Count;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/** Every change of a lease's state. Only {@link #confirm} leads to a delete. */
public final class Ledger {
  /** Hears how each message leaves. */
  public interface Listener {
    void delivered(String id);

    void undelivered(String id);
  }

  /** One pass over all leases is cheaper than a timer each, and fills the renewal batches. */
  private static final long SWEEP = 200 * MILLISECOND;

  private static final Backoff SQS_RETRY =
      Backoff.doubling(Duration.ofMillis(100), Duration.ofSeconds(10));
  private static final int SQS_TRIES = 10;
  private static final Duration LONGEST_DELAY = Duration.ofHours(12);

  private final Settings settings;
  private final long window;
  private final boolean startsWholeGroups;
  private final Delivery.Starter deliveries;
  private final Listener listener;
  private final ByteBudget.Share bytes;
  private final Tally tally;
  private final RandomGenerator random;
  private final Receipts receipts;
  private final Groups groups = new Groups();
  private final Set<Lease> held = new LinkedHashSet<>();
  private final Map<String, Lease> byId = new HashMap<>();
  private int unfinished;
  private long sweepAt;
  private boolean deletesAreFailing;
  private boolean stopping;

  /**
   * Makes an empty ledger.
   *
   * @param startsWholeGroups the sink keeps a group's order itself, so followers need not wait
   */
  public Ledger(
      Settings settings,
      boolean startsWholeGroups,
      Delivery.Starter deliveries,
      Listener listener,
      ByteBudget.Share bytes,
      Tally tally,
      RandomGenerator random) {
    this.settings = settings;
    this.window = settings.visibility().toNanos();
    this.startsWholeGroups = startsWholeGroups;
    this.deliveries = deliveries;
    this.listener = listener;
    this.bytes = bytes;
    this.tally = tally;
    this.random = random;
    this.receipts = new Receipts(window);
  }

  /** Takes on the messages of one reply, which SQS hid at {@code takenAt}. */
  public void admit(List<Arrival> arrivals, long askedAt, long takenAt, long now) {
    for (Arrival arrival : arrivals) {
      tally.add(Count.RECEIVED);
      Lease lease = leaseFor(arrival);
      lease.receipt = arrival.receipt();
      lease.askedAt = askedAt;
      lease.lost = false;
      if (window > 0) {
        extend(lease, takenAt, window);
      }
    }
    // Starting only now lets a failed head take all of its followers back with it.
    for (Arrival arrival : arrivals) {
      Lease lease = byId.get(arrival.message().id());
      if (lease != null && lease.state == State.WAITING) {
        if (lease.group == null) {
          start(lease, now);
        } else {
          startNext(lease.group, now);
        }
      }
    }
  }

  /** A message that is held already keeps its lease, and is settled with the newest receipt. */
  private Lease leaseFor(Arrival arrival) {
    Lease known = byId.get(arrival.message().id());
    if (known != null && known.state != State.RETURNING) {
      return known;
    }
    if (known != null) {
      drop(known);
    }
    // A group id on a standard queue names a tenant, and orders nothing.
    Group group = settings.fifo() ? groups.named(arrival.message().group().orElse("")) : null;
    Lease lease = new Lease(arrival, group);
    if (group != null) {
      groups.join(group, lease);
    }
    held.add(lease);
    byId.put(lease.id, lease);
    bytes.add(lease.bytes);
    unfinished++;
    return lease;
  }

  private void startNext(Group group, long now) {
    for (Lease lease : group.line) {
      boolean head = lease == group.line.getFirst();
      if (!head && (!startsWholeGroups || lease.defect != null)) {
        return;
      }
      if (lease.state == State.WAITING) {
        start(lease, now);
        if (lease.state != State.RUNNING) {
          return;
        }
      }
    }
  }

  private void start(Lease lease, long now) {
    if (stopping) {
      return;
    }
    lease.state = State.RUNNING;
    if (lease.defect == null) {
      lease.delivery = deliveries.start(lease, now);
    } else {
      finish(lease, Outcome.reject(lease.defect), now);
    }
  }

  /** Settles a running message by the joint outcome of all its records at all sinks. */
  public void finish(Lease lease, Outcome outcome, long now) {
    if (lease.lost && lease.group != null) {
      // Its group has been given up, and will come again from its first undeleted message.
      drop(lease);
      startNext(lease.group, now);
      return;
    }
    switch (outcome) {
      case Outcome.Ack ack -> confirm(lease, now);
      case Outcome.RetryAfter retry -> giveBack(lease, retry.delay(), Count.RETRIED, now);
      case Outcome.Reject reject -> giveBack(lease, backoff(lease), Count.REJECTED, now);
      case Outcome.Failure failure when failure.fault() == Fault.FATAL -> release(lease, now);
      case Outcome.Failure failure -> {
        Duration asked = failure.retryAfter();
        Duration delay = backoff(lease);
        giveBack(
            lease, asked != null && asked.compareTo(delay) > 0 ? asked : delay, Count.RETRIED, now);
      }
    }
  }

  private void confirm(Lease lease, long now) {
    tally.add(Count.DELIVERED);
    listener.delivered(lease.id);
    leaveLine(lease, State.DELETING);
    if (lease.group != null) {
      lease.group.undeleted.add(lease);
      startNext(lease.group, now);
    }
    receipts.schedule(lease, now);
  }

  private Duration backoff(Lease lease) {
    return settings.backoff().after(lease.receiveCount, random);
  }

  private void release(Lease lease, long now) {
    giveBack(lease, Duration.ZERO, Count.RELEASED, now);
  }

  /** Returns a message to the queue, and with it the rest of its group, which must not overtake. */
  private void giveBack(Lease lease, Duration delay, Count count, long now) {
    long visibleAt = now + (delay.compareTo(LONGEST_DELAY) < 0 ? delay : LONGEST_DELAY).toNanos();
    for (Lease each : lease.group == null ? List.of(lease) : List.copyOf(lease.group.line)) {
      tally.add(each == lease ? count : Count.RELEASED);
      if (!stopping || count != Count.RELEASED) {
        listener.undelivered(each.id);
      }
      leaveLine(each, State.RETURNING);
      each.visibleAt = visibleAt;
      receipts.schedule(each, now);
    }
  }

  /** Ends a lease's delivery and frees its body. */
  private void leaveLine(Lease lease, State next) {
    if (lease.isUnfinished()) {
      unfinished--;
      bytes.giveBack(lease.bytes);
      lease.records = List.of();
      if (lease.delivery != null) {
        lease.delivery.withdraw();
        lease.delivery = null;
      }
      if (lease.group != null) {
        groups.leaveLine(lease.group, lease);
      }
    }
    lease.state = next;
  }

  private void drop(Lease lease) {
    if (lease.isUnfinished()) {
      listener.undelivered(lease.id);
    }
    leaveLine(lease, State.GONE);
    held.remove(lease);
    byId.remove(lease.id, lease);
    if (lease.group != null) {
      groups.forget(lease.group, lease);
    }
  }

  /** Records SQS's answer to a batch, one result an entry. */
  public void answered(ReceiptCall call, List<Result> results, long now) {
    receipts.answered(call);
    if (call.kind() == Kind.DELETE) {
      deletesAreFailing = !results.contains(Result.DONE);
    }
    for (int i = 0; i < results.size(); i++) {
      Entry entry = call.entries().get(i);
      Lease lease = entry.lease();
      // If the message has come again since, the call must be repeated with its newer receipt.
      if (lease.state == State.GONE || !entry.receipt().equals(lease.receipt)) {
        continue;
      }
      if (entry.renewal()) {
        renewed(lease, results.get(i), call.sentAt(), entry.seconds(), now);
      } else {
        settled(lease, results.get(i), now);
      }
    }
    for (Entry entry : call.entries()) {
      receipts.schedule(entry.lease(), now);
      if (entry.lease().group != null) {
        entry.lease().group.undeleted.forEach(lease -> receipts.schedule(lease, now));
      }
    }
  }

  private void renewed(Lease lease, Result result, long sentAt, int seconds, long now) {
    switch (result) {
      case DONE -> {
        tally.add(Count.RENEWALS);
        lease.failedRenewals = 0;
        if (!lease.lost) {
          extend(lease, sentAt, Duration.ofSeconds(seconds).toNanos());
        }
      }
      case TRY_AGAIN -> {
        long wait = SQS_RETRY.after(++lease.failedRenewals, random).toNanos();
        lease.renewAt = lease.lost ? NEVER : now + Math.min(wait, window / 12);
      }
      case INVALID -> lose(lease);
    }
  }

  private void extend(Lease lease, long from, long granted) {
    lease.expiresAt = from + granted;
    // Less than the window means that the 12 hours are nearly over.
    lease.renewAt = granted < window ? NEVER : from + window / 3;
  }

  private void settled(Lease lease, Result result, long now) {
    if (result == Result.TRY_AGAIN && ++lease.failedSettlements < SQS_TRIES) {
      lease.settleAt = now + SQS_RETRY.after(lease.failedSettlements, random).toNanos();
      return;
    }
    boolean deleting = lease.state == State.DELETING;
    // A live receipt that turns invalid after an unanswered delete was used up by that delete.
    boolean done =
        result == Result.DONE
            || (result == Result.INVALID && lease.failedSettlements > 0 && now < lease.expiresAt);
    drop(lease);
    if (deleting) {
      tally.add(done ? Count.DELETED : Count.DELETE_FAILURES);
      if (!done && lease.group != null) {
        giveUp(lease.group);
      }
    }
  }

  /** Starts no more work on a message that another consumer may have by now. */
  private void lose(Lease lease) {
    lease.lost = true;
    lease.renewAt = NEVER;
    if (!lease.isUnfinished()) {
      return;
    }
    if (lease.group != null) {
      giveUp(lease.group);
    } else {
      letGo(lease);
    }
  }

  private void letGo(Lease lease) {
    if (lease.delivery != null && lease.delivery.isWriting()) {
      lease.delivery.windUp();
    } else {
      drop(lease);
    }
  }

  /** Forgets a group that will come again, so that it is replayed in order and with no gap. */
  private void giveUp(Group group) {
    for (Lease lease : List.copyOf(group.line)) {
      lease.lost = true;
      lease.renewAt = NEVER;
      byId.remove(lease.id, lease);
      letGo(lease);
    }
    for (Lease lease : List.copyOf(group.undeleted)) {
      if (lease.call != Lease.Call.DELETE_SENT) {
        tally.add(Count.DELETE_FAILURES);
        drop(lease);
      }
    }
  }

  /** Queues the renewals and repeats that are due, and notices the leases that have run out. */
  public void sweep(long now) {
    if (now < sweepAt) {
      return;
    }
    sweepAt = now + SWEEP;
    for (Lease lease : List.copyOf(held)) {
      if (!lease.lost && lease.state != State.GONE && lease.expiresAt <= sweepAt) {
        lose(lease);
      }
      receipts.schedule(lease, now);
    }
  }

  /** Starts nothing from now on, and releases what has not started, or else everything. */
  public void stop(boolean releaseStarted, long now) {
    stopping = true;
    if (unfinished == 0) {
      return;
    }
    for (Lease lease : List.copyOf(held)) {
      // Followers wait for their head, lest another consumer run them beside it.
      boolean head = lease.group == null || lease == lease.group.line.peekFirst();
      if (lease.isUnfinished() && head && (releaseStarted || !lease.hasStarted())) {
        release(lease, now);
      }
    }
  }

  public Receipts receipts() {
    return receipts;
  }

  /** Returns whether SQS is not keeping up with what is held, so that no more should be taken. */
  public boolean isBehind() {
    return receipts.renewalsAreBehind() || (deletesAreFailing && held.size() > unfinished);
  }

  public boolean holds(String id) {
    return byId.containsKey(id);
  }

  public int held() {
    return held.size();
  }

  /** Returns how many messages are waiting or running. */
  public int unfinished() {
    return unfinished;
  }

  public int runnableGroups() {
    return groups.runnable();
  }

  public long wakeAt() {
    return held.isEmpty() ? NEVER : Math.min(sweepAt, receipts.wakeAt());
  }
}
