package dev.sluice.internal.json;

import dev.sluice.Decoder;
import dev.sluice.Message;
import java.util.List;

/** The one decoder whose record is only the body in another form. */
public record JsonDecoder() implements Decoder {
  @Override
  public List<byte[]> decode(Message message) {
    return List.of(JsonRecords.payload(message));
  }
}
