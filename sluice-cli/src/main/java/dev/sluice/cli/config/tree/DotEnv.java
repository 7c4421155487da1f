package dev.sluice.cli.config.tree;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a {@code .env} file: {@code NAME=value} lines, with quotes, comments and "export". */
final class DotEnv {
  static final String NAME = ".env";

  private static final Pattern LINE =
      Pattern.compile(
          """
          (?: \\h*+ (?:export\\h++)? (?<name>[\\w.]++) \\h*+ =
              (?: \\h*+ '(?<single>[^']*+)'
                | \\h*+ "(?<double>(?:[^"\\\\]++|\\\\.)*+)"
                | (?!\\h*+['"]) (?<bare>(?:\\S++|\\h++(?!\\#))*+) ) )?
          \\h*+ (?:\\#.*+)? (?:\\n|\\z)
          | (?<other>.++) \\n?
          """,
          Pattern.COMMENTS | Pattern.UNIX_LINES);
  private static final Pattern ESCAPE = Pattern.compile("\\\\([n\"\\\\$])");

  private DotEnv() {}

  static Map<String, String> parse(String text, Findings findings) {
    Map<String, String> variables = new HashMap<>();
    Matcher line = LINE.matcher(String.join("\n", text.lines().toList()));
    int number = 1;
    while (line.find()) {
      if (line.group("name") != null) {
        variables.put(line.group("name"), value(line));
      } else if (line.group("other") != null) {
        findings.notice(new Place(NAME, number, ""), "skipped: not of the form NAME=value");
      }
      number += (int) line.group().lines().count();
    }
    return variables;
  }

  private static String value(Matcher line) {
    if (line.group("single") != null) {
      return line.group("single");
    }
    if (line.group("double") != null) {
      return ESCAPE
          .matcher(line.group("double"))
          .replaceAll(c -> c.group(1).equals("n") ? "\n" : Matcher.quoteReplacement(c.group(1)));
    }
    return line.group("bare").strip();
  }
}
