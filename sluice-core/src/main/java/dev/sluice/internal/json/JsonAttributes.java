package dev.sluice.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.Attribute;
import java.util.Base64;
import tools.jackson.databind.JsonNode;

/** Message attributes inside JSON. */
final class JsonAttributes {
  private JsonAttributes() {}

  /** Reads an attribute whose value is text, and base64 if it is binary. */
  static Attribute read(JsonNode node, String typeKey, String valueKey) {
    JsonNode value = node.path(valueKey);
    if (!node.path(typeKey).isString() || !(value.isString() || value.isNumber())) {
      throw new IllegalArgumentException("an attribute lacks its type or its value");
    }
    String type = node.path(typeKey).stringValue();
    byte[] text = value.asString().getBytes(UTF_8);
    return Attribute.of(type, type.startsWith("Binary") ? Base64.getDecoder().decode(text) : text);
  }
}
