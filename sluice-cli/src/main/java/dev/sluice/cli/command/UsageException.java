package dev.sluice.cli.command;

import java.util.List;

/** The arguments or the config are wrong. Each line is one fault, and holds no secret. */
final class UsageException extends RuntimeException {
  private final List<String> lines;

  UsageException(String line) {
    this(List.of(line));
  }

  UsageException(List<String> lines) {
    super(String.join("; ", lines));
    this.lines = lines;
  }

  List<String> lines() {
    return lines;
  }
}
