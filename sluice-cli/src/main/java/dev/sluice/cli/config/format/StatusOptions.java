package dev.sluice.cli.config.format;

import dev.sluice.cli.config.schema.ListOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Values;
import dev.sluice.sinks.http.HttpSink.StatusRule;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys that give HTTP statuses another meaning. */
final class StatusOptions {
  private static final ListOf<String> STATUSES =
      new ListOf<>(
          Scalar.fixed(
              "a status from 200 to 599, or a class such as 4xx",
              text ->
                  Optional.of(text.toLowerCase(Locale.ROOT))
                      .filter(status -> status.matches("[2-5](\\d\\d|xx)"))));

  private static final Option<List<String>> CONFIRM =
      Option.of("confirm", STATUSES, "The record has arrived, and its message is deleted.");
  private static final Option<List<String>> RETRY =
      Option.of("retry", STATUSES, "The record may succeed later.");
  private static final Option<List<String>> REJECT =
      Option.of("reject", STATUSES, "The record can never succeed, and is a dead letter at once.");

  static final Section<Map<Integer, StatusRule>> SECTION =
      new Section<>(
          "Statuses",
          "A code beats a class. A status that is not listed keeps its [usual meaning](delivery.md).",
          List.of(CONFIRM, RETRY, REJECT),
          StatusOptions::rules);

  private StatusOptions() {}

  private static Map<Integer, StatusRule> rules(Values values) {
    Map<String, StatusRule> listed = new HashMap<>();
    collect(values, CONFIRM, StatusRule.CONFIRM, listed);
    collect(values, RETRY, StatusRule.RETRY, listed);
    collect(values, REJECT, StatusRule.REJECT, listed);
    Map<Integer, StatusRule> rules = new HashMap<>();
    for (int status = 200; status < 600; status++) {
      StatusRule rule =
          listed.getOrDefault(Integer.toString(status), listed.get(status / 100 + "xx"));
      if (rule != null) {
        rules.put(status, rule);
      }
    }
    return Map.copyOf(rules);
  }

  private static void collect(
      Values values, Option<List<String>> list, StatusRule rule, Map<String, StatusRule> listed) {
    for (String status : values.find(list).orElse(List.of())) {
      StatusRule other = listed.putIfAbsent(status, rule);
      if (other != null && other != rule) {
        values.at(list).error(status + " is also under " + other.name().toLowerCase(Locale.ROOT));
      }
    }
  }
}
