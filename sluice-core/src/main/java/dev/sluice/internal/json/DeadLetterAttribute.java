package dev.sluice.internal.json;

import dev.sluice.Attribute;
import dev.sluice.DeadLetter;
import dev.sluice.Message;
import dev.sluice.internal.BinaryBodies;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A dead letter as a message: the original, with one attribute added that says why. */
public final class DeadLetterAttribute {
  private static final int MOST_ATTRIBUTES = 10;

  /** In ASCII, because SNS allows fewer characters in an attribute than an error may hold. */
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

  private DeadLetterAttribute() {}

  /**
   * Attributes for which there is no room, or whose names are needed, travel inside the new one.
   */
  public static Message write(DeadLetter letter) {
    Message original = letter.original();
    TreeMap<String, Attribute> kept = new TreeMap<>(original.attributes());
    Map<String, Attribute> packed = new HashMap<>();
    // A standard queue carries the group as an attribute.
    boolean grouped = original.group().isPresent();
    for (String name : kept.descendingKeySet().toArray(String[]::new)) {
      boolean clashes =
          name.equals(DeadLetter.ATTRIBUTE) || (grouped && name.equals(Message.PARTITION_KEY));
      boolean crowds =
          kept.size() + (grouped ? 2 : 1) > MOST_ATTRIBUTES && !name.equals(BinaryBodies.MARKER);
      if (clashes || crowds) {
        packed.put(name, kept.remove(name));
      }
    }
    kept.put(
        DeadLetter.ATTRIBUTE,
        Attribute.string(JSON.writeValueAsString(DeadLetterFields.write(letter, packed))));
    return original.with(original.body(), kept);
  }

  public static Optional<DeadLetter> read(Message message) {
    Map<String, Attribute> kept = new HashMap<>(message.attributes());
    Attribute why = kept.remove(DeadLetter.ATTRIBUTE);
    if (why == null) {
      return Optional.empty();
    }
    try {
      JsonNode json = JSON.readTree(why.bytes());
      if (json.at("/original/group").isString()) {
        kept.remove(Message.PARTITION_KEY);
      }
      return Optional.of(DeadLetterFields.read(json, message.id(), message.body(), kept));
    } catch (JacksonException e) {
      throw new IllegalArgumentException(
          "attribute " + DeadLetter.ATTRIBUTE + " is not valid JSON", e);
    }
  }
}
