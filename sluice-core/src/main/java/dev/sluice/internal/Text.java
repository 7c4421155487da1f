package dev.sluice.internal;

import java.util.regex.Pattern;

/** Keeps text from elsewhere from forging log lines or steering a terminal. */
public final class Text {
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private Text() {}

  public static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }
}
