package dev.sluice.internal.ledger;

import static java.util.Objects.requireNonNull;

import dev.sluice.Decoder;
import dev.sluice.Message;
import dev.sluice.SinkRecord;
import dev.sluice.internal.json.JsonDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A message as it came off the queue, and its records.
 *
 * @param defect why it has no records, if it has none
 */
public record Arrival(
    Message message, String receipt, List<SinkRecord> records, @Nullable String defect) {

  /** The objects around a record, which outweigh the data when a body splits into many. */
  private static final int RECORD_OVERHEAD = 200;

  /** Decodes a message. Whatever the decoder does, it affects this message alone. */
  public static Arrival decode(
      Message received, String receipt, UnaryOperator<Message> unwrap, Decoder decoder) {
    try {
      Message message = unwrap.apply(received);
      List<byte[]> parts = decoder.decode(message);
      List<SinkRecord> records = new ArrayList<>(parts.size());
      for (byte[] part : parts) {
        String id = parts.size() == 1 ? message.id() : message.id() + "-" + records.size();
        records.add(
            new SinkRecord(
                id,
                requireNonNull(part),
                decoder instanceof JsonDecoder ? message.body() : part,
                message));
      }
      return new Arrival(
          received, receipt, records, parts.isEmpty() ? "it holds no records" : null);
    } catch (Exception | StackOverflowError e) {
      return new Arrival(received, receipt, List.of(), "it cannot be decoded: " + e.getMessage());
    }
  }

  /** Returns the bytes that holding it costs. A record may share the body's array. */
  @SuppressWarnings("ReferenceEquality")
  public long bytes() {
    long bytes = message.size();
    for (SinkRecord record : records) {
      bytes += RECORD_OVERHEAD + (record.data() == message.body() ? 0 : record.data().length);
    }
    return bytes;
  }
}
