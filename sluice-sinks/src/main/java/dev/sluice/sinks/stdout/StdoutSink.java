package dev.sluice.sinks.stdout;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkLimits;
import dev.sluice.SinkRecord;
import dev.sluice.sinks.JsonLines;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/** Prints JSON records, one a line. A failed write, as to a closed pipe, stops the relay. */
public final class StdoutSink implements Sink {
  // Not System.out, which swallows errors. One sink a stream, so that lines never interleave.
  private static final StdoutSink STDOUT =
      new StdoutSink("stdout", new FileOutputStream(FileDescriptor.out));
  private static final StdoutSink STDERR =
      new StdoutSink("stderr", new FileOutputStream(FileDescriptor.err));

  private final String name;
  private final OutputStream out;

  StdoutSink(String name, OutputStream out) {
    this.name = name;
    this.out = out;
  }

  /** Returns the sink for standard output. */
  public static StdoutSink stdout() {
    return STDOUT;
  }

  /** Returns the sink for standard error. */
  public static StdoutSink stderr() {
    return STDERR;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public SinkLimits limits() {
    return JsonLines.LIMITS;
  }

  @Override
  public synchronized List<Outcome> write(List<SinkRecord> records) {
    ByteBuffer lines = JsonLines.encode(records);
    Outcome outcome = Outcome.ack();
    try {
      out.write(lines.array(), lines.arrayOffset(), lines.limit());
      out.flush();
    } catch (IOException e) {
      // Part of a line may be out, and there is no taking it back to try again.
      outcome = Outcome.failure(Fault.FATAL, "cannot write to " + name + ": " + e.getMessage());
    }
    return Collections.nCopies(records.size(), outcome);
  }
}
