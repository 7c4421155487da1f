package dev.sluice;

/** A failure whose message is one line that says what is wrong and how to mend it. */
public final class SluiceException extends RuntimeException {
  /** Makes an exception whose message is fit to show to a user. */
  public SluiceException(String message, Throwable cause) {
    super(message, cause);
  }
}
