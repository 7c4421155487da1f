package dev.sluice.cli.config.tree;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Rewords the YAML parser's errors, whose own messages quote the file, secrets and all. */
final class YamlErrors {
  private static final Pattern UNWANTED_DETAIL =
      Pattern.compile("(?s),? but found.*|(?<=tag handle) .*|(?<=any token)\\..*");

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
        "not valid YAML: " + UNWANTED_DETAIL.matcher(failure.getProblem()).replaceAll("").strip();
    if (began > 0 && began != line && !context.isEmpty()) {
      message += " (" + context + " that starts on line " + began + ")";
    }
    return new UnreadableException(line, message + hint(text, line, context));
  }

  private static String hint(String text, int line, String context) {
    List<String> lines = text.lines().limit(line).toList();
    String typed = lines.isEmpty() ? "" : lines.getLast();
    if (typed.startsWith("```")) {
      return "; remove the Markdown fence";
    }
    if (typed.startsWith("\t")) {
      return "; indent with spaces";
    }
    if (context.contains("flow") && typed.contains("${")) {
      return "; inside { } or [ ], a ${...} needs quotes";
    }
    // The parser takes such a space for text, and stumbles only on a later line.
    for (int index = lines.size() - 1; index >= 0; index--) {
      if (lines.get(index).contains(":\u00a0")) {
        return "; line " + (index + 1) + " has a no-break space after a colon";
      }
    }
    return "";
  }

  private static UnreadableException character(int codePoint, String text) {
    int line = (int) text.substring(0, text.indexOf(codePoint) + 1).lines().count();
    return new UnreadableException(
        line,
        "holds the control character U+%04X; remove it, or save the file as UTF-8"
            .formatted(codePoint));
  }
}
