package dev.sluice.cli.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.LongSupplier;

/** Shows how far a long job is: as a bar on a terminal, and elsewhere as a line now and then. */
public final class Progress implements AutoCloseable {
  private static final int WIDTH = 20;
  private static final Duration BETWEEN_BARS = Duration.ofMillis(100);
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);

  private final Terminal terminal;
  private final boolean bar;
  private final LongSupplier nanoTime;
  private long shownAt;
  private int drawn;

  Progress(Terminal terminal, boolean bar, LongSupplier nanoTime) {
    this.terminal = terminal;
    this.bar = bar;
    this.nanoTime = nanoTime;
    this.shownAt = nanoTime.getAsLong();
  }

  /** Returns the kind of progress that suits this process's stderr. */
  public static Progress on(Terminal terminal) {
    return new Progress(terminal, stderrIsATerminal(), System::nanoTime);
  }

  private static boolean stderrIsATerminal() {
    try {
      String device = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
      return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty");
    } catch (IOException e) {
      // Java itself knows only about stdin and stdout.
      return hasConsole();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean hasConsole() {
    return System.console() != null;
  }

  /** Shows the share that is done, from 0 to 1, unless progress was shown a moment ago. */
  public synchronized void update(double share, String counts) {
    long now = nanoTime.getAsLong();
    if (now - shownAt < (bar ? BETWEEN_BARS : BETWEEN_LINES).toNanos()) {
      return;
    }
    shownAt = now;
    int percent = Math.clamp((long) (share * 100), 0, 100);
    if (bar) {
      int full = percent * WIDTH / 100;
      draw("[" + "#".repeat(full) + "-".repeat(WIDTH - full) + "] " + percent + "% " + counts);
    } else {
      terminal.say(percent + "% " + counts);
    }
  }

  /** Prints a notice, masked, on a line of its own. */
  public synchronized void notice(String line) {
    close();
    terminal.notice(terminal.mask(line));
  }

  private void draw(String line) {
    terminal.err().print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
    terminal.err().flush();
    drawn = line.length();
  }

  /** Erases the bar. */
  @Override
  public synchronized void close() {
    if (drawn > 0) {
      draw("");
    }
  }
}
