package dev.sluice.internal.delivery;

import dev.sluice.SinkRecord;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One record on its way to one sink.
 *
 * @param next the record that must wait for this one, on a FIFO queue
 */
record Parcel(Join join, SinkRecord record, @Nullable Parcel next) {
  Optional<String> group() {
    return record.message().group();
  }
}
