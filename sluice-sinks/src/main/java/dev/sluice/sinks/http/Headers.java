package dev.sluice.sinks.http;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Checks headers, so that no value can end its line and begin another. */
final class Headers {
  private static final Pattern VALUE = Pattern.compile("[\\x20-\\x7E\\t]*");
  private static final Set<String> FRAMING = Set.of("content-length", "transfer-encoding");

  private Headers() {}

  /** Returns a copy with values stripped. An error names the header, never its value. */
  static Map<String, String> checked(Map<String, String> headers) {
    Map<String, String> checked = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach(
        (name, value) -> {
          if (!Target.TOKEN.matcher(name).matches()) {
            throw new IllegalArgumentException(
                "a header's name must be one word, with no space or colon");
          }
          if (FRAMING.contains(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException("header " + name + " is set by the sink alone");
          }
          if (!VALUE.matcher(value.strip()).matches()) {
            throw new IllegalArgumentException(
                "the value of header " + name + " must be one line of ASCII text");
          }
          if (checked.put(name, value.strip()) != null) {
            throw new IllegalArgumentException("header " + name + " is given twice");
          }
        });
    return Collections.unmodifiableMap(checked);
  }
}
