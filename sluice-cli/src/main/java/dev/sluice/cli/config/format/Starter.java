package dev.sluice.cli.config.format;

import static java.util.stream.Collectors.joining;

import dev.sluice.cli.config.schema.Choice;
import dev.sluice.cli.config.schema.ListOf;
import dev.sluice.cli.config.schema.MapOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Option.Trait;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.tree.JsonText;
import dev.sluice.cli.config.tree.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** A config to start from: required keys blank, and the others commented out at their defaults. */
public final class Starter {
  private static final String INDENT = "    ";

  private final Section<?> source;
  private final Section<?> sink;

  /**
   * Picks the types of the two ends.
   *
   * @throws IllegalArgumentException if there is no such type
   */
  public Starter(String sourceType, String sinkType) {
    this.source = pick("source", SourceOptions.SOURCE, sourceType);
    this.sink = pick("sink", SinkOptions.SINK, sinkType);
  }

  /** Returns the types of sink that there are. */
  public static List<String> sinkTypes() {
    return SinkOptions.SINK.types();
  }

  /** Returns the keys that the user has to fill in. */
  public List<String> blanks() {
    return Stream.concat(source.options().stream(), sink.options().stream())
        .filter(option -> option.is(Trait.REQUIRED))
        .map(Option::name)
        .toList();
  }

  /** Returns the config as YAML. */
  public String yaml(String name) {
    // Doubling the dollar sign keeps a name from being read as a reference.
    return "version: 1\nname: %s\n\n%s\n%s"
        .formatted(
            JsonText.quote(name.replace("${", "$${")), end("source", source), end("sink", sink));
  }

  private static Section<?> pick(String end, Choice<?> choice, String type) {
    return choice
        .variant(type)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown %s \"%s\"; %s"
                        .formatted(end, type, Spelling.suggest(type, choice.types()))));
  }

  private static String end(String key, Section<?> section) {
    return key
        + ":\n  type: "
        + section.title()
        + "\n  config:\n"
        + section.options().stream().map(Starter::lines).collect(joining("\n"));
  }

  private static String lines(Option<?> option) {
    String doc = INDENT + "# " + option.doc().replace("`", "") + "\n";
    if (option.is(Trait.REQUIRED)) {
      return doc + INDENT + blank(option) + "  # required\n";
    }
    String prefix = INDENT + "# " + option.name() + ": ";
    if (option.type() instanceof Choice<?> choice) {
      return doc
          + choice.variants().stream()
              .map(variant -> prefix + inline(variant) + mark(variant, option) + "\n")
              .collect(joining());
    }
    if (option.type() instanceof Section<?> section) {
      String keys = section.options().stream().map(Starter::blank).collect(joining(", "));
      return doc + prefix + "{ " + keys + " }\n";
    }
    return doc + prefix + option.fallback().orElse("\"\"") + "\n";
  }

  private static String mark(Section<?> variant, Option<?> option) {
    return option.fallback().filter(variant.title()::equals).isPresent() ? "  # default" : "";
  }

  private static String inline(Section<?> variant) {
    String config = variant.options().stream().map(Starter::blank).collect(joining(", "));
    return "{ type: %s%s }"
        .formatted(variant.title(), config.isEmpty() ? "" : ", config: { " + config + " }");
  }

  private static String blank(Option<?> option) {
    return option.name()
        + switch (option.type()) {
          case MapOf<?> map -> ": {}";
          case ListOf<?> list -> ": []";
          default -> ": \"\"";
        };
  }
}
