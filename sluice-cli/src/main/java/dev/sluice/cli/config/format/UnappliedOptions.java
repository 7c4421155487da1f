package dev.sluice.cli.config.format;

import static dev.sluice.cli.config.schema.Scalar.text;

import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Section;

/** Keys that are checked for shape, and that this version accepts without applying them. */
final class UnappliedOptions {
  private static final String NOT_SERVED = "not applied by this version; no metrics are served";

  private static final Section<?> PROMETHEUS =
      Section.shape(
          "Prometheus",
          "",
          Option.of("listen", text().where(at -> at.matches("\\S*:\\d{1,5}"), "HOST:PORT"), ""));

  static final Option<?> OBSERVABILITY =
      Option.of(
              "observability",
              Section.shape("Observability", "", Option.of("prometheus", PROMETHEUS, "")),
              "Where to serve metrics.")
          .withNotice(NOT_SERVED);

  private UnappliedOptions() {}
}
