package dev.sluice;

import dev.sluice.internal.json.JsonDecoder;
import dev.sluice.internal.json.JsonRecords;
import java.util.List;

/** Turns a message into the records that sinks get. */
@FunctionalInterface
public interface Decoder {
  /**
   * Returns the data of each record. A throw or an empty list rejects the message. Runs before the
   * message's visibility is first renewed, so it must not block.
   */
  List<byte[]> decode(Message message) throws Exception;

  /** Returns whether the decoder reads {@link Message#attributes}, so that they are fetched. */
  default boolean needsAttributes() {
    return false;
  }

  /** The body is the record. */
  static Decoder raw() {
    return message -> List.of(message.body());
  }

  /** A JSON body is the record, byte for byte; any other body becomes a JSON string. */
  static Decoder json() {
    return new JsonDecoder();
  }

  /** Wraps what {@link #json} gives as {@code {"message_id", "attributes", "payload"}}. */
  static Decoder jsonWithMetadata() {
    return new Decoder() {
      @Override
      public List<byte[]> decode(Message message) {
        return List.of(JsonRecords.withMetadata(message));
      }

      @Override
      public boolean needsAttributes() {
        return true;
      }
    };
  }
}
