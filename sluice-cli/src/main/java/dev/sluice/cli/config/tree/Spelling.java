package dev.sluice.cli.config.tree;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares keys and words as people type them. */
public final class Spelling {
  private static final int LONGEST_LABEL = 60;
  private static final Pattern SEPARATORS = Pattern.compile("[-_ ]");

  /** In {@code {token:abc}} the whole of "token:abc" is the key, secret included. */
  private static final Pattern KEY_WITH_VALUE =
      Pattern.compile("(?:\\$\\{[^}]*+}|[^:=\\h])*+[:=\\h]");

  private Spelling() {}

  /** Removes the spaces around a text, and the invisible ones that come with pasting. */
  public static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Returns whether two words differ only in letter case, separators and outer spaces. */
  public static boolean same(String one, String other) {
    return fold(one).equals(fold(other));
  }

  /** Returns "did you mean" the nearest name if one is near, and else lists the names. */
  public static String suggest(String typed, Collection<String> names) {
    if (names.isEmpty()) {
      return "none is defined";
    }
    return nearest(typed, names)
        .map(name -> "did you mean " + name + "?")
        .orElseGet(() -> "expected one of: " + String.join(", ", names));
  }

  /** Returns the name that was most likely meant, if any is near. */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    String word = fold(label(typed));
    return names.stream()
        .filter(name -> isNear(word, fold(name)))
        .min(Comparator.comparingInt(name -> distance(word, fold(name))));
  }

  /** Returns a key as it is safe to show: short, and without a value that has run into it. */
  static String label(String key) {
    String whole = trim(key);
    String label = whole.substring(0, Math.min(whole.length(), LONGEST_LABEL));
    Matcher joined = KEY_WITH_VALUE.matcher(label);
    if (joined.lookingAt()) {
      label = joined.group();
    }
    return label.equals(whole) ? label : label + "...";
  }

  private static boolean isNear(String word, String name) {
    boolean partial = word.length() >= 3 && (name.contains(word) || word.contains(name));
    return partial || distance(word, name) <= Math.max(2, name.length() / 3);
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff;
  }

  private static String fold(String word) {
    return SEPARATORS.matcher(trim(word)).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Levenshtein's edit distance. */
  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
