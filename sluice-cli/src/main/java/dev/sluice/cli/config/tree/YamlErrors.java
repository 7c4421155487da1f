package dev.sluice.cli.config.tree;

import java.util.Objects;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Rewords the YAML parser's errors, whose own messages quote the file, secrets and all. */
final class YamlErrors {
  private static final Pattern QUOTED_INPUT =
      Pattern.compile("(?s),? but found.*|(?<=tag handle) .*|(?<=in UTF-8).*");

  private YamlErrors() {}

  static UnreadableException explain(YamlEngineException failure, String text) {
    return switch (failure) {
      case MarkedYamlEngineException marked -> syntax(marked, text);
      case ReaderException reader -> character(reader.getCodePoint(), text);
      default -> new UnreadableException(0, "not valid YAML");
    };
  }

  private static UnreadableException syntax(MarkedYamlEngineException failure, String text) {
    int line = failure.getProblemMark().map(Mark::getLine).orElse(-1) + 1;
    int began = failure.getContextMark().map(Mark::getLine).orElse(-1) + 1;
    String context = Objects.requireNonNullElse(failure.getContext(), "");
    String message =
        "not valid YAML: " + QUOTED_INPUT.matcher(failure.getProblem()).replaceAll("").strip();
    if (began > 0 && began != line && !context.isEmpty()) {
      message += " (" + context + " that starts on line " + began + ")";
    }
    String typed = text.lines().skip(Math.max(0, line - 1)).findFirst().orElse("");
    if (context.contains("flow") && typed.contains("${")) {
      message += "; inside { } or [ ], a ${...} needs quotes";
    }
    return new UnreadableException(line, message);
  }

  private static UnreadableException character(int codePoint, String text) {
    int line = (int) text.substring(0, text.indexOf(codePoint) + 1).lines().count();
    return new UnreadableException(
        line,
        "holds the control character U+%04X; remove it, or save the file as UTF-8"
            .formatted(codePoint));
  }
}
