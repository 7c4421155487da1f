package dev.sluice.cli.config.format;

import dev.sluice.Backoff;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The keys under {@code resilience}. */
final class ResilienceOptions {
  private static final Scalar<Duration> WAIT =
      Scalar.whole(0, Duration.ofHours(12).toMillis()).map(Duration::ofMillis);

  private static final Option<Duration> BASE =
      Option.of("base_ms", WAIT, "The wait after the first failure.").byDefault("5000");
  private static final Option<Duration> MAX =
      Option.of("max_ms", WAIT, "The longest wait.").byDefault("900000");
  private static final Option<String> BACKOFF =
      Option.of(
              "backoff",
              Scalar.oneOf("exponential", "fixed", "none"),
              "Whether the wait doubles with each failure, stays at `base_ms`, or is left out.")
          .byDefault("exponential");
  private static final Option<Boolean> JITTER =
      Option.of("jitter", Scalar.flag(), "Whether each wait varies at random by up to a fifth.")
          .byDefault("true");

  private static final Option<Backoff> RETRY =
      Option.of(
          "retry",
          new Section<>(
              "Retry",
              "A failed message goes back to the queue, hidden for a time that follows its receive"
                  + " count. SQS counts that time in whole seconds.",
              List.of(BASE, MAX, BACKOFF, JITTER, UnappliedOptions.MAX_ATTEMPTS),
              ResilienceOptions::backoff),
          "The wait before a failed message is tried again.");

  static final Section<Optional<Backoff>> SECTION =
      new Section<>(
          "Resilience",
          "Applies to every pipeline in the file.",
          List.of(
              RETRY,
              UnappliedOptions.RETRY_ON,
              UnappliedOptions.CIRCUIT_BREAKER,
              UnappliedOptions.POISON),
          values -> values.find(RETRY));

  private ResilienceOptions() {}

  private static Backoff backoff(Values values) {
    Duration first = values.get(BASE);
    Duration longest = values.get(MAX);
    if (first.compareTo(longest) > 0) {
      if (values.has(BASE) && values.has(MAX)) {
        values.at(BASE).error("must not be above " + MAX.name());
      }
      // The key that was written beats the other's default.
      first = values.has(BASE) ? first : longest;
      longest = first;
    }
    Backoff doubling = Backoff.doubling(first, longest);
    double jitter = values.get(JITTER) ? doubling.jitter() : 0;
    return switch (values.get(BACKOFF)) {
      case "none" -> new Backoff(Duration.ZERO, Duration.ZERO, 1, 0);
      case "fixed" -> new Backoff(first, longest, 1, jitter);
      default -> new Backoff(first, longest, doubling.factor(), jitter);
    };
  }
}
