package dev.sluice.cli.config.tree;

/** Bounds on a config, so that no file can exhaust the stack or the heap. */
public final class Limits {
  /** The size of a config file, a {@code .env} file or a file that a config refers to. */
  public static final int FILE_MIB = 1;

  /** How deep values may nest, and how long a chain of vars may be. */
  public static final int DEPTH = 32;

  /** How many values a config may hold, each use of an alias counted in full. */
  public static final int VALUES = 50_000;

  /** How many characters a config may hold once aliases and references are expanded. */
  public static final int CHARACTERS = 8_000_000;

  private int values;

  Limits() {}

  /** Counts one more value of the file that is being parsed. */
  void count(int depth, int line) {
    if (depth > DEPTH) {
      throw new UnreadableException(line, "nested more than " + DEPTH + " levels deep");
    }
    if (++values > VALUES) {
      throw new UnreadableException(line, "more than " + VALUES + " values, aliases included");
    }
  }
}
