package dev.sluice.cli.output;

import java.io.PrintWriter;

/**
 * Where commands print: data to stdout, all else to stderr, a line at a time. The caller masks the
 * parts of a line that can hold a secret, so that its own words and counts stay readable.
 */
public record Terminal(PrintWriter out, PrintWriter err, Secrets secrets) {
  /** Prints a line of the command's result. */
  public void data(String line) {
    out.println(OneLine.of(line));
    out.flush();
  }

  /** Prints a line for the person who watches. */
  public void say(String line) {
    err.println(OneLine.of(line));
    err.flush();
  }

  /** Prints why the command fails. */
  public void error(String line) {
    say("error: " + line);
  }

  /** Prints something that the user may not expect, and that does not fail the command. */
  public void notice(String line) {
    say("notice: " + line);
  }

  /** Returns text from a config, a library or a server without its secrets. */
  public String mask(String text) {
    return secrets.mask(text);
  }
}
