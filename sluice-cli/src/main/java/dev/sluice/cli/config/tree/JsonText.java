package dev.sluice.cli.config.tree;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes part of a config as JSON. */
public final class JsonText {
  /** Leaves out 0123 and 1e5, which are more likely to be tokens than numbers. */
  private static final Pattern LITERAL = Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?");

  private JsonText() {}

  /** Returns an object with these members. */
  public static String of(Map<String, Node> members) {
    return object(members.entrySet().stream().map(one -> member(one.getKey(), one.getValue())));
  }

  /** Returns a JSON string, which is a YAML string too. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, quoted);
    return quoted.append('"').toString();
  }

  private static String value(Node node) {
    return switch (node) {
      case Node.Text text ->
          text.bare() && LITERAL.matcher(text.value()).matches()
              ? text.value()
              : quote(text.value());
      case Node.Sequence sequence ->
          sequence.items().stream()
              .map(item -> value(item.value()))
              .collect(joining(",", "[", "]"));
      case Node.Mapping mapping ->
          object(mapping.entries().stream().map(entry -> member(entry.key(), entry.value())));
      default -> "null";
    };
  }

  private static String member(String key, Node value) {
    return quote(key) + ":" + value(value);
  }

  private static String object(Stream<String> members) {
    return members.collect(joining(",", "{", "}"));
  }
}
