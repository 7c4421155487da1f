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
  boolean othersSucceededMeanwhile;

  Write(Lane lane, List<Parcel> parcels, long position) {
    this.lane = lane;
    this.parcels = parcels;
    this.position = position;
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
