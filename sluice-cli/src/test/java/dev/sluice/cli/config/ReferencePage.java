package dev.sluice.cli.config;

import dev.sluice.cli.config.format.SluiceFormat;
import dev.sluice.cli.config.schema.Anything;
import dev.sluice.cli.config.schema.Choice;
import dev.sluice.cli.config.schema.ListOf;
import dev.sluice.cli.config.schema.MapOf;
import dev.sluice.cli.config.schema.Option;
import dev.sluice.cli.config.schema.Option.Trait;
import dev.sluice.cli.config.schema.Scalar;
import dev.sluice.cli.config.schema.Section;
import dev.sluice.cli.config.schema.Type;
import dev.sluice.cli.config.tree.Limits;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes the generated part of docs/configuration.md from the option declarations. */
final class ReferencePage {
  private final StringBuilder page = new StringBuilder();
  private final Set<String> written = new HashSet<>();
  private final List<String> unapplied = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();

  static String markdown() {
    ReferencePage reference = new ReferencePage();
    reference.limits();
    reference.visit(SluiceFormat.SECTION);
    reference.line("\n## Keys with no effect\n\nThese are accepted, with a notice.\n");
    reference.line("| Key | In | Meaning | Notice |\n|---|---|---|---|");
    reference.unapplied.forEach(reference::line);
    reference.line("\n## Refused keys\n\nRunning without these would change the data.\n");
    reference.line("| Key | In | Error |\n|---|---|---|");
    reference.refused.forEach(reference::line);
    return reference.page.toString();
  }

  private void limits() {
    line("\n## Limits\n\n| What | At most |\n|---|---|");
    line(row("A config, a `.env` file or a `${file:}`", Limits.FILE_MIB + " MiB"));
    line(row("Levels of nesting, or vars in a chain", number(Limits.DEPTH)));
    line(row("Keys and values, each use of an alias counted in full", number(Limits.VALUES)));
    line(row("Characters, once aliases and references are expanded", number(Limits.CHARACTERS)));
  }

  private void visit(Type<?> type) {
    switch (type) {
      case ListOf<?> list -> visit(list.member());
      case MapOf<?> map -> visit(map.member());
      case Section<?> section when written.add(section.title()) -> {
        line("\n## " + section.title() + "\n\n" + section.doc());
        table(section).forEach(option -> visit(option.type()));
      }
      case Choice<?> choice when written.add(choice.title()) -> choice(choice);
      default -> {}
    }
  }

  private void choice(Choice<?> choice) {
    line("\n## " + choice.title() + "\n\n" + choice.doc());
    if (!choice.refused().isEmpty()) {
      line("\nNot supported: `" + String.join("`, `", choice.refused()) + "`.");
    }
    List<Option<?>> options = new ArrayList<>();
    for (Section<?> variant : choice.variants()) {
      line("\n### `type: " + variant.title() + "`\n\n" + variant.doc());
      options.addAll(table(variant));
    }
    options.forEach(option -> visit(option.type()));
  }

  /** Writes the options that take effect and returns them; sets the others aside. */
  private List<Option<?>> table(Section<?> section) {
    List<Option<?>> honoured = new ArrayList<>();
    for (Option<?> option : ownOptions(section)) {
      if (option.is(Trait.REFUSED)) {
        refused.add(row(code(option.name()), link(section.title()), references(option.doc())));
      } else if (option.notice().isPresent()) {
        unapplied.add(
            row(code(option.name()), link(section.title()), option.doc(), option.notice().get()));
      } else {
        honoured.add(option);
      }
    }
    if (!honoured.isEmpty()) {
      String key = written.contains(section.title()) ? "Key" : "Key in `config`";
      line("\n| " + key + " | Value | Default | Meaning |\n|---|---|---|---|");
    }
    for (Option<?> option : honoured) {
      String value = describe(option.type()) + (option.is(Trait.SECRET) ? "; secret" : "");
      String fallback =
          option.is(Trait.REQUIRED)
              ? "required"
              : option.fallback().map(ReferencePage::code).orElse("");
      line(row(code(option.name()), value, fallback, option.doc()));
    }
    return honoured;
  }

  /** Leaves out the options that a section shares with one nested in it. */
  private static List<Option<?>> ownOptions(Section<?> section) {
    List<Option<?>> own = new ArrayList<>(section.options());
    for (Option<?> option : section.options()) {
      if (option.type() instanceof Section<?> nested) {
        own.removeAll(nested.options());
      }
    }
    return own;
  }

  private static String describe(Type<?> type) {
    return switch (type) {
      case Scalar<?> scalar -> scalar.description();
      case ListOf<?> list -> describe(list.member()) + ", or a list";
      case MapOf<?> map -> "name to " + describe(map.member());
      case Section<?> section -> link(section.title());
      case Choice<?> choice -> link(choice.title());
      case Anything anything -> "any value";
    };
  }

  private static String link(String title) {
    return "[" + title + "](#" + title.toLowerCase(Locale.ROOT).replace(' ', '-') + ")";
  }

  private static String references(String text) {
    return text.replaceAll("\\$\\{[^}]*}", "`$0`");
  }

  private static String code(String text) {
    return "`" + text + "`";
  }

  private static String number(int value) {
    return String.format(Locale.US, "%,d", value);
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }

  private void line(String text) {
    page.append(text).append('\n');
  }
}
