package dev.sluice.bench.soak;

import java.util.Locale;

/** One row of the table: a rule, whether it held, and the figures behind that. */
record Check(String name, boolean holds, String figures) {
  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the dependencies.
  static Check of(String name, boolean holds, String format, Object... figures) {
    return new Check(name, holds, String.format(Locale.ROOT, format, figures));
  }

  String row() {
    return String.format(Locale.ROOT, "  %-4s  %-13s %s", holds ? "ok" : "FAIL", name, figures);
  }
}
