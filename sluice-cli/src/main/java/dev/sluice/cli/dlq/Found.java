package dev.sluice.cli.dlq;

import dev.sluice.DeadLetter;
import java.util.function.Supplier;

/**
 * A dead letter, and where it is.
 *
 * @param home the path of its file, or the name of its queue
 * @param key its line's number, or its message's id
 * @param json makes its line in an archive
 */
public record Found(DeadLetter letter, String home, String key, Supplier<byte[]> json) {
  /** Returns where it is, for a person. */
  public String place() {
    return home + ":" + key;
  }
}
