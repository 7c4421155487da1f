package dev.sluice.internal.delivery;

import static dev.sluice.internal.Time.NEVER;
import static dev.sluice.internal.Time.SECOND;

import dev.sluice.Sink;
import dev.sluice.SinkLimits;
import dev.sluice.internal.Batcher;
import dev.sluice.internal.ledger.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records that wait for one sink, and the slots in which they are written. */
final class Lane {
  /** However much a sink would take, holding more only risks leases. */
  private static final int MAX_CAPACITY = 20_000;

  private static final int MEAN_OF_LAST = 32;
  private static final int FAILURES_BEFORE_PROBE = 5;
  private static final long PROBE_WINDOW = SECOND / 2;

  final int index;
  final RetryPolicy policy;
  private final Sink sink;
  private final SinkLimits limits;
  private final int batchRecords;
  private final boolean fifo;
  private final Batcher<Parcel> waiting;
  private final PriorityQueue<Write> parked;
  private int writing;
  private long position;
  private long quietUntil;
  private long probeUntil = -1;
  private long lastSuccessStartedAt = -1;
  private double meanWriteTime;
  private int samples;

  Lane(int index, Sink sink, Settings settings) {
    this.index = index;
    this.sink = sink;
    this.limits = sink.limits();
    this.fifo = settings.fifo();
    this.policy = RetryPolicy.of(limits.retries(), fifo);
    this.batchRecords = Math.min(limits.batchRecords(), settings.batchSize());
    this.waiting = new Batcher<>(batchRecords, limits.batchBytes(), limits.batchAge().toNanos());
    this.parked =
        new PriorityQueue<>(
            isSerial()
                ? Comparator.<Write>comparingLong(write -> write.position)
                : Comparator.<Write>comparingLong(write -> write.dueAt));
  }

  /** With one slot the order received is kept: only a probe passes a write that awaits a resend. */
  boolean isSerial() {
    return limits.concurrency() == 1;
  }

  /** Returns whether several records of a FIFO group can be in this lane and stay in order. */
  boolean keepsOrder() {
    return isSerial() && limits.atomic();
  }

  void add(Parcel parcel, long now) {
    waiting.add(parcel, sink.sizeOf(parcel.record()), now);
  }

  void park(Write write) {
    parked.add(write);
    // Right after a failure, a destination that is down is unlikely to have just come back, so
    // the probe fails too and the order is kept.
    if (isSerial() && write.failures >= FAILURES_BEFORE_PROBE && write == parked.peek()) {
      probeUntil = write.lastFailedAt + PROBE_WINDOW;
    }
  }

  void quietUntil(long time) {
    quietUntil = Math.max(quietUntil, time);
  }

  void dropAbandoned() {
    waiting.removeIf(parcel -> parcel.join().isAbandoned());
    parked.forEach(write -> write.parcels.removeIf(parcel -> parcel.join().isAbandoned()));
    parked.removeIf(write -> write.parcels.isEmpty());
  }

  /** Fills the free slots. With {@code flush}, a part-filled batch does not wait for more. */
  void dispatch(long now, boolean flush, Consumer<Write> start) {
    while (writing < limits.concurrency() && now >= quietUntil) {
      Write write = next(now, flush);
      if (write == null) {
        return;
      }
      writing++;
      write.startedAt = now;
      write.othersSucceededMeanwhile =
          write.failures > 0 && lastSuccessStartedAt >= write.vouchedSince;
      for (Parcel parcel : write.parcels) {
        parcel.join().writeStarted();
      }
      start.accept(write);
    }
  }

  private @Nullable Write next(long now, boolean flush) {
    if (now >= resendAt()) {
      return parked.remove();
    }
    if (now <= probeUntil) {
      return probe();
    }
    if (isBlocked() || waiting.isEmpty()) {
      return null;
    }
    // With no write under way, every held FIFO group is in this batch: waiting would add nothing.
    if (!flush && now < waiting.dueAt() && !(fifo && writing == 0)) {
      return null;
    }
    List<Parcel> batch = waiting.take();
    Write write = new Write(this, batch, position);
    position += batch.size();
    return write;
  }

  /** Lets one record pass a write that keeps failing, to learn whether that write is to blame. */
  private @Nullable Write probe() {
    Set<Optional<String>> blocked = new HashSet<>();
    if (fifo) {
      parked.forEach(write -> write.parcels.forEach(parcel -> blocked.add(parcel.group())));
    }
    Parcel parcel = waiting.takeFirst(candidate -> !blocked.contains(candidate.group()));
    if (parcel == null) {
      return null;
    }
    probeUntil = -1;
    return new Write(this, new ArrayList<>(List.of(parcel)), position++);
  }

  void writeEnded(Write write, boolean succeeded, long now) {
    writing--;
    if (succeeded) {
      lastSuccessStartedAt = Math.max(lastSuccessStartedAt, write.startedAt);
      samples = Math.min(samples + 1, MEAN_OF_LAST);
      meanWriteTime += (now - write.startedAt - meanWriteTime) / samples;
    }
  }

  /** Returns how many records it takes to fill every slot. */
  int capacity() {
    return (int) Math.min((long) limits.concurrency() * batchRecords, MAX_CAPACITY);
  }

  /** Returns the records a second that full slots would drain, or NaN before the first success. */
  double drainRate() {
    return samples == 0 ? Double.NaN : (double) capacity() * SECOND / Math.max(1, meanWriteTime);
  }

  /** Returns how many records this lane needs to keep up with the given records a second. */
  double capacityFor(double rate) {
    // Twice, as the next batch fills while this one is written.
    return Math.min(capacity(), 2 * rate * meanWriteTime / SECOND);
  }

  boolean isWriting() {
    return writing > 0;
  }

  boolean hasResends() {
    return !parked.isEmpty();
  }

  boolean isBusy(long now) {
    return isWriting() || hasResends() || (now < quietUntil && !waiting.isEmpty());
  }

  /** Returns whether only failing records are left here, and a new one would be tried at once. */
  boolean isStuck(long now) {
    return hasResends()
        && now >= quietUntil
        && (isSerial() ? now <= probeUntil : waiting.isEmpty());
  }

  long wakeAt() {
    if (writing == limits.concurrency()) {
      return NEVER;
    }
    return Math.max(quietUntil, Math.min(resendAt(), isBlocked() ? NEVER : waiting.dueAt()));
  }

  private boolean isBlocked() {
    return isSerial() && hasResends();
  }

  private long resendAt() {
    Write first = parked.peek();
    return first == null ? NEVER : first.dueAt;
  }
}
