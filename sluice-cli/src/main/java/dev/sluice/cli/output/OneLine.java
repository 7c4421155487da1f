package dev.sluice.cli.output;

/** Keeps text from a file, a message or a server from forging lines or steering a terminal. */
final class OneLine {
  private OneLine() {}

  /** Returns the text with line breaks, control and invisible characters written as escapes. */
  static String of(String text) {
    StringBuilder line = new StringBuilder(text.length());
    text.codePoints().forEach(character -> append(line, character));
    return line.toString();
  }

  private static void append(StringBuilder line, int character) {
    switch (character) {
      case '\n' -> line.append("\\n");
      case '\r' -> line.append("\\r");
      case '\t' -> line.append("\\t");
      default -> {
        if (isVisible(character)) {
          line.appendCodePoint(character);
        } else {
          line.append("\\u%04x".formatted(character));
        }
      }
    }
  }

  private static boolean isVisible(int character) {
    int type = Character.getType(character);
    return type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.LINE_SEPARATOR
        && type != Character.PARAGRAPH_SEPARATOR;
  }
}
