package dev.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Function;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns bodies into values and back. Safe to share between threads if its functions are.
 *
 * @param <T> the type of the values
 */
public final class Codec<T> {
  private final Function<byte[], T> decoder;
  private final Function<T, byte[]> encoder;

  private Codec(Function<byte[], T> decoder, Function<T, byte[]> encoder) {
    this.decoder = decoder;
    this.encoder = encoder;
  }

  /** Returns a codec of your own. Its decoder throws if a body is not a value. */
  public static <T> Codec<T> of(Function<byte[], T> decoder, Function<T, byte[]> encoder) {
    return new Codec<>(decoder, encoder);
  }

  /** The value is a copy of the body. */
  public static Codec<byte[]> bytes() {
    return of(byte[]::clone, byte[]::clone);
  }

  /** The value is the body as text, which must be valid UTF-8. */
  public static Codec<String> text() {
    return of(Codec::strictText, text -> text.getBytes(UTF_8));
  }

  /** The body is JSON for the type, such as a record. Unknown fields are ignored. */
  public static <T> Codec<T> json(Class<T> type) {
    return json(type, JsonMapper.shared());
  }

  /** As {@link #json(Class)}, with your own mapper. */
  public static <T> Codec<T> json(Class<T> type, ObjectMapper mapper) {
    ObjectReader reader = mapper.readerFor(type);
    return of(reader::readValue, mapper::writeValueAsBytes);
  }

  /** Returns the body's value, or throws if it has none. */
  public T decode(byte[] body) {
    T value = decoder.apply(body);
    if (value == null) {
      throw new IllegalArgumentException("the body is null");
    }
    return value;
  }

  /** Returns the value as a body. */
  public byte[] encode(T value) {
    return encoder.apply(value);
  }

  private static String strictText(byte[] body) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the body is not UTF-8 text", e);
    }
  }
}
