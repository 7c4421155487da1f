package dev.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The type and value of one message attribute. Immutable. */
public final class Attribute {
  private final String type;
  private final byte[] value;

  private Attribute(String type, byte[] value) {
    this.type = type;
    this.value = value;
  }

  /** Returns a {@code String} attribute. */
  public static Attribute string(String value) {
    return new Attribute("String", value.getBytes(UTF_8));
  }

  /** Returns a {@code Binary} attribute. */
  public static Attribute binary(byte[] value) {
    return of("Binary", value);
  }

  /** Returns an attribute of any SQS type, such as {@code Number} or {@code Binary.proto}. */
  public static Attribute of(String type, byte[] value) {
    return new Attribute(type, value.clone());
  }

  /** Returns {@code String}, {@code Number} or {@code Binary}, with its label if it has one. */
  public String type() {
    return type;
  }

  /** Returns whether the value is bytes and not text. */
  public boolean isBinary() {
    return type.startsWith("Binary");
  }

  /** Returns a string or number as it was sent, and a binary value in base64. */
  public String text() {
    return isBinary() ? Base64.getEncoder().encodeToString(value) : new String(value, UTF_8);
  }

  /** Returns a copy of a binary value, and the UTF-8 bytes of any other. */
  public byte[] bytes() {
    return value.clone();
  }

  /** Returns the bytes that type and value add to a message's size. */
  public int size() {
    return type.length() + value.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attribute that
        && type.equals(that.type)
        && Arrays.equals(value, that.value);
  }

  @Override
  public int hashCode() {
    return 31 * type.hashCode() + Arrays.hashCode(value);
  }

  @Override
  public String toString() {
    return type + ":" + text();
  }
}
