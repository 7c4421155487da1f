package dev.sluice.internal.delivery;

import dev.sluice.SinkRecord;
import java.util.ArrayList;
import java.util.List;

/** One call to a sink, with the history of its records' earlier tries. */
public final class Write {
  final Lane lane;
  final List<Parcel> parcels;

  /** Its place in the order received, which resends and halves inherit. */
  long position;

  long dueAt;
  long startedAt;
  int failures;

  /** The failures that count against the records and not against the destination. */
  int strikes;

  long lastFailedAt;

  /** Another write that starts from then on and succeeds shows that the destination works. */
  long vouchedSince;

  boolean othersSucceededMeanwhile;

  Write(Lane lane, List<Parcel> parcels, long position) {
    this.lane = lane;
    this.parcels = parcels;
    this.position = position;
  }

  /** Returns a write of some of the records, due at once, with the same history. */
  Write part(List<Parcel> some, int offset) {
    Write part = new Write(lane, new ArrayList<>(some), position + offset);
    part.failures = failures;
    part.strikes = strikes;
    part.lastFailedAt = lastFailedAt;
    part.vouchedSince = vouchedSince;
    return part;
  }

  /** Returns the index of the sink to call. */
  public int sink() {
    return lane.index;
  }

  public List<SinkRecord> records() {
    List<SinkRecord> records = new ArrayList<>(parcels.size());
    for (Parcel parcel : parcels) {
      records.add(parcel.record());
    }
    return records;
  }
}
