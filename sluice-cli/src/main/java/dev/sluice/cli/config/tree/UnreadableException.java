package dev.sluice.cli.config.tree;

/** A fault after which the rest of a file cannot be read. The message quotes none of the file. */
public final class UnreadableException extends RuntimeException {
  private final int line;

  UnreadableException(int line, String message) {
    super(message);
    this.line = line;
  }

  /** Returns the line of the fault, or 0 if it has none. */
  public int line() {
    return line;
  }
}
