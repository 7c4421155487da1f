package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Random;

/** Damages files at random, for fuzz tests. */
public final class Mutations {
  private static final List<String> PIECES =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "\"",
          "'",
          ":",
          ",",
          "\n",
          "\t",
          "\0",
          "- ",
          "? ",
          "&a ",
          "*a",
          "<<: ",
          "!!",
          "|",
          "#",
          "%",
          "---\n",
          "${",
          "${vars.a}",
          "\\",
          "\\u12",
          "\\ud800",
          "\\UFFFFFFFF",
          "null",
          "-1",
          "1e999999999",
          "9".repeat(30),
          "\uFEFF",
          "😀");

  private Mutations() {}

  /** Returns the bytes with one to three changes. */
  public static byte[] of(byte[] original, Random random) {
    byte[] bytes = original;
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int from = random.nextInt(bytes.length + 1);
      int to = Math.min(bytes.length, from + random.nextInt(2) * random.nextInt(12));
      ByteArrayOutputStream changed = new ByteArrayOutputStream();
      changed.write(bytes, 0, from);
      switch (random.nextInt(5)) {
        case 0 -> changed.write(random.nextInt(256));
        case 1 -> changed.write(bytes, from / 2, from - from / 2);
        case 2 -> {}
        default -> changed.writeBytes(PIECES.get(random.nextInt(PIECES.size())).getBytes(UTF_8));
      }
      changed.write(bytes, to, bytes.length - to);
      bytes = changed.toByteArray();
    }
    return bytes;
  }
}
