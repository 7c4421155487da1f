package dev.sluice.cli.dlq;

/** A file or a queue of dead letters cannot be used. The message is one line, fit to show. */
public final class DlqException extends RuntimeException {
  DlqException(String message) {
    super(message);
  }

  DlqException(String message, Throwable cause) {
    super(message, cause);
  }
}
