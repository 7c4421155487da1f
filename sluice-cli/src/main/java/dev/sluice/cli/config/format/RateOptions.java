package dev.sluice.cli.config.format;

import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;

/** The key that every type of sink has. */
final class RateOptions {
  static final Option<Double> RATE_LIMIT =
      Option.of(
          "rate_limit",
          Scalar.decimal(0.001, 1e9, "a number, 0.001 or more"),
          "The most messages a second, retries included. If unset, there is no limit.");

  private RateOptions() {}
}
