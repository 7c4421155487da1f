package dev.sluice.internal.json;

import dev.sluice.Attribute;
import dev.sluice.DeadLetter;
import dev.sluice.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The fields that a dead letter has both in a file and on a queue. */
final class DeadLetterFields {
  private static final int VERSION = 1;

  private DeadLetterFields() {}

  /** Returns all but the payload, the body and any attribute that is not among those given. */
  static ObjectNode write(DeadLetter letter, Map<String, Attribute> attributes) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("version", VERSION);
    ObjectNode error =
        json.putObject("error").put("kind", kind(letter)).put("message", letter.error());
    if (letter.status() != 0) {
      error.put("status", letter.status());
    }
    json.put("reason", letter.reason())
        .put("ts_ms", letter.time().toEpochMilli())
        .put("sink", letter.sink())
        .put("pipeline", letter.pipeline())
        .put("attempts", letter.attempts());
    Message message = letter.original();
    ObjectNode original =
        json.putObject("original")
            .put("queue_url", letter.queueUrl())
            .put("message_id", message.id())
            .put("receive_count", message.receiveCount());
    message.group().ifPresent(group -> original.put("group", group));
    ObjectNode written = original.putObject("attributes");
    new TreeMap<>(attributes)
        .forEach(
            (name, each) ->
                written.putObject(name).put("type", each.type()).put("value", each.text()));
    return json;
  }

  /** The nearest of faucet's kinds, which scripts may look for. */
  private static String kind(DeadLetter letter) {
    if (letter.status() != 0) {
      return "HttpStatus";
    }
    return letter.sink().isEmpty() ? "Source" : "Sink";
  }

  /** Reads the fields. Attributes in them are added to those given, and win. */
  static DeadLetter read(
      JsonNode json, String fallbackId, byte[] body, Map<String, Attribute> attributes) {
    if (json.has("version") && json.path("version").asInt(0) != VERSION) {
      throw new IllegalArgumentException(
          "its version is not " + VERSION + ", the one that this Sluice reads");
    }
    if (!json.path("reason").isString() || !json.path("error").isObject()) {
      throw new IllegalArgumentException("it lacks a reason or an error");
    }
    JsonNode original = json.path("original");
    Map<String, Attribute> all = new HashMap<>(attributes);
    original
        .path("attributes")
        .forEachEntry((name, each) -> all.put(name, JsonAttributes.read(each, "type", "value")));
    return new DeadLetter(
        new Message(
            original.path("message_id").asString(fallbackId),
            body,
            all,
            original.path("group").stringValue(null),
            original.path("receive_count").asInt(1)),
        json.path("reason").stringValue(),
        json.at("/error/message").asString(""),
        json.at("/error/status").asInt(0),
        json.path("attempts").asInt(1),
        Instant.ofEpochMilli(json.path("ts_ms").asLong(0)),
        original.path("queue_url").asString(""),
        json.path("pipeline").asString(""),
        json.path("sink").asString(""));
  }
}
