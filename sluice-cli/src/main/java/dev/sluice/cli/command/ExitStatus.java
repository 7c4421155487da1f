package dev.sluice.cli.command;

/** What the process tells its caller. */
final class ExitStatus {
  static final int DONE = 0;

  /** Messages were left undelivered, a stop was cut short, or there was a fatal error. */
  static final int FAILED = 1;

  /** The arguments or the config are wrong, and no message was taken. */
  static final int BAD_USAGE = 2;

  private ExitStatus() {}
}
