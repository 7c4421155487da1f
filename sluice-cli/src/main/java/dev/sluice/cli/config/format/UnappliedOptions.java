package dev.sluice.cli.config.format;

import static dev.sluice.cli.config.schema.Scalar.flag;
import static dev.sluice.cli.config.schema.Scalar.oneOf;
import static dev.sluice.cli.config.schema.Scalar.text;
import static dev.sluice.cli.config.schema.Scalar.whole;

import dev.sluice.cli.config.schema.ListOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;

/** Keys that are checked for shape, and that this version accepts without applying them. */
final class UnappliedOptions {
  private static final String STAYS_QUEUED =
      "not applied by this version; a failed message stays on the queue and is tried again";
  private static final String NOT_SERVED = "not applied by this version; no metrics are served";

  private static final Scalar<Long> ANY_COUNT = whole(0, Long.MAX_VALUE);
  private static final Scalar<Long> POSITIVE = whole(1, Long.MAX_VALUE);

  static final Option<?> DLQ =
      Option.of(
              "dlq",
              Section.shape(
                  "Dead letters",
                  "",
                  Option.of("sink", SinkOptions.SINK, "").required(),
                  Option.of("max_attempts", POSITIVE, ""),
                  Option.of("on_batch_error", oneOf("propagate", "dlq_all"), ""),
                  Option.of("max_failures_per_page", ANY_COUNT, ""),
                  Option.of("max_failures_total", ANY_COUNT, ""),
                  Option.of("include_original_payload", flag(), "")),
              "A sink for failed messages. Use the queue's redrive policy for now.")
          .withNotice(STAYS_QUEUED);

  static final Option<?> MAX_ATTEMPTS =
      Option.of("max_attempts", POSITIVE, "A cap on tries. The queue's redrive policy sets one.")
          .withNotice(STAYS_QUEUED);

  static final Option<?> RETRY_ON =
      Option.of(
              "retry_on",
              new ListOf<>(oneOf("http_5xx", "rate_limited", "connection", "timeout")),
              "The kinds of failure to retry.")
          .withNotice(STAYS_QUEUED);

  static final Option<?> CIRCUIT_BREAKER =
      Option.of(
              "circuit_breaker",
              Section.shape(
                  "Circuit breaker",
                  "",
                  Option.of("consecutive_failures", POSITIVE, ""),
                  Option.of("cooldown_secs", ANY_COUNT, "")),
              "When to stop trying a failing destination.")
          .withNotice(STAYS_QUEUED);

  static final Option<?> POISON =
      Option.of(
              "poison",
              Section.shape(
                  "Poison",
                  "",
                  Option.of("max_row_attempts", POSITIVE, ""),
                  Option.of("action", oneOf("dlq", "drop", "fail"), "")),
              "What to do with a message that keeps failing.")
          .withNotice(STAYS_QUEUED);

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
