package dev.sluice.internal.delivery;

import static dev.sluice.internal.Time.NEVER;

import dev.sluice.internal.Batcher;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What waits for one sink: new records, and the writes that are parked until their resend. */
final class Backlog {
  private static final Comparator<Write> BY_POSITION =
      Comparator.comparingLong(write -> write.position);

  private final Lane lane;
  private final boolean fifo;
  private final boolean serial;
  private final Batcher<Parcel> waiting;
  private final PriorityQueue<Write> parked;
  private long position;

  /** If {@code serial}, the order received is kept: only a probe passes a parked write. */
  Backlog(Lane lane, Batcher<Parcel> waiting, boolean fifo, boolean serial) {
    this.lane = lane;
    this.waiting = waiting;
    this.fifo = fifo;
    this.serial = serial;
    this.parked =
        new PriorityQueue<>(
            serial ? BY_POSITION : Comparator.<Write>comparingLong(write -> write.dueAt));
  }

  void add(Parcel parcel, long bytes, long now) {
    waiting.add(parcel, bytes, now);
  }

  void park(Write write) {
    parked.add(write);
  }

  boolean hasParked() {
    return !parked.isEmpty();
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  void dropAbandoned() {
    waiting.removeIf(parcel -> parcel.join().isAbandoned());
    parked.forEach(write -> write.parcels.removeIf(parcel -> parcel.join().isAbandoned()));
    parked.removeIf(write -> write.parcels.isEmpty());
  }

  /** Takes the next write that is due. With {@code flush}, a batch does not wait to fill. */
  @Nullable Write takeDue(long now, boolean flush) {
    if (now >= resendAt()) {
      return parked.remove();
    }
    boolean due = !isBlocked() && hasWaiting() && (flush || now >= waiting.dueAt());
    return due ? newWrite(waiting.take()) : null;
  }

  long dueAt() {
    return Math.min(resendAt(), isBlocked() ? NEVER : waiting.dueAt());
  }

  private boolean isBlocked() {
    return serial && hasParked();
  }

  private long resendAt() {
    Write first = parked.peek();
    return first == null ? NEVER : first.dueAt;
  }

  private Write newWrite(List<Parcel> parcels) {
    Write write = new Write(lane, parcels, position);
    position += parcels.size();
    return write;
  }

  /** Takes the parked write that was received first. */
  Write takeOldest() {
    Write oldest = parked.stream().min(BY_POSITION).orElseThrow();
    parked.remove(oldest);
    return oldest;
  }

  /** Takes one new record that no parked record of its FIFO group comes before, if there is one. */
  @Nullable Write takeNew() {
    if (!hasWaiting()) {
      return null;
    }
    Set<Optional<String>> blocked = new HashSet<>();
    parked.forEach(write -> blocked.addAll(groupsOf(write)));
    Parcel parcel = waiting.takeFirst(candidate -> !blocked.contains(candidate.group()));
    return parcel == null ? null : newWrite(new ArrayList<>(List.of(parcel)));
  }

  /** Takes from the least tried parked write the records that may pass all older ones, if any. */
  @Nullable Write takeAnother() {
    Set<Optional<String>> blocked = new HashSet<>();
    Write source = null;
    List<Parcel> free = List.of();
    List<Write> inOrder = parked.stream().sorted(BY_POSITION).toList();
    for (Write write : inOrder) {
      if (write != inOrder.getFirst() && (source == null || write.failures < source.failures)) {
        List<Parcel> candidates =
            write.parcels.stream().filter(parcel -> !blocked.contains(parcel.group())).toList();
        if (!candidates.isEmpty()) {
          source = write;
          free = candidates;
        }
      }
      blocked.addAll(groupsOf(write));
    }
    if (source == null) {
      return null;
    }
    Set<Parcel> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    taken.addAll(free);
    source.parcels.removeIf(taken::contains);
    if (source.parcels.isEmpty()) {
      parked.remove(source);
    }
    return source.part(free, 0);
  }

  private List<Optional<String>> groupsOf(Write write) {
    return fifo ? write.parcels.stream().map(Parcel::group).toList() : List.of();
  }

  /** The destination works, so every parked write is due, and its failures are its own again. */
  void vouch(long now) {
    List<Write> all = List.copyOf(parked);
    parked.clear();
    for (Write write : all) {
      write.dueAt = now;
      // The failures of the pause were not its own, and must not lengthen its backoff.
      write.failures = 1;
      // One success can be a fluke of a flapping destination; two pauses ended by others are not.
      write.vouchedSince = write.onTrial ? 0 : now;
      write.onTrial = true;
    }
    parked.addAll(all);
  }
}
