package dev.sluice.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The values that must never be shown. Safe to share between threads. */
public final class Secrets {
  /** What is shown in place of a secret. */
  public static final String MASK = "***";

  private static final int SHORTEST = 4;

  /** A shorter value may be part of an ordinary word, as "test" is of "latest". */
  private static final int DISTINCTIVE = 8;

  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern URL_USER = Pattern.compile("(?<=://)[^/\\s]+(?=@)");

  private final Set<String> values = ConcurrentHashMap.newKeySet();

  /** Hides a value from now on, also in the forms in which a server may echo it. */
  public void add(String secret) {
    String value = secret.strip();
    if (value.length() >= SHORTEST) {
      values.add(value);
      values.add(URLEncoder.encode(value, UTF_8));
      SPACE.splitAsStream(value).filter(word -> word.length() >= DISTINCTIVE).forEach(values::add);
    }
  }

  /** Returns the text with every secret, and the user part of every URL, masked. */
  public String mask(String text) {
    // Marking first and replacing after leaves nothing of two secrets that overlap.
    BitSet hidden = new BitSet();
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        int end = at + value.length();
        if (value.length() >= DISTINCTIVE || !(inWord(text, at) || inWord(text, end))) {
          hidden.set(at, end);
        }
      }
    }
    URL_USER.matcher(text).results().forEach(user -> hidden.set(user.start(), user.end()));

    StringBuilder masked = new StringBuilder();
    int from = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(from)) {
      masked.append(text, from, at).append(MASK);
      from = hidden.nextClearBit(at);
    }
    return masked.append(text, from, text.length()).toString();
  }

  private static boolean inWord(String text, int boundary) {
    return boundary > 0
        && boundary < text.length()
        && Character.isLetterOrDigit(text.charAt(boundary - 1))
        && Character.isLetterOrDigit(text.charAt(boundary));
  }
}
