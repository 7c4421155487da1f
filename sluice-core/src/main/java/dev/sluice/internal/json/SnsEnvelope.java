package dev.sluice.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.Attribute;
import dev.sluice.Message;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The JSON that SNS puts around a message when delivery is not raw. */
public final class SnsEnvelope {
  private SnsEnvelope() {}

  /**
   * Returns the message that was published, or the same one if it is no envelope.
   *
   * @throws IllegalArgumentException if it is an envelope with an attribute that cannot be read
   */
  public static Message unwrap(Message message) {
    JsonNode envelope;
    try {
      envelope = JsonMapper.shared().readTree(message.body());
    } catch (JacksonException e) {
      return message;
    }
    if (!"Notification".equals(envelope.path("Type").stringValue(null))
        || !envelope.path("TopicArn").isString()
        || !envelope.path("Message").isString()) {
      return message;
    }
    Map<String, Attribute> attributes = new HashMap<>(message.attributes());
    envelope
        .path("MessageAttributes")
        .forEachEntry(
            (name, node) -> attributes.put(name, JsonAttributes.read(node, "Type", "Value")));
    return message.with(envelope.path("Message").stringValue().getBytes(UTF_8), attributes);
  }
}
