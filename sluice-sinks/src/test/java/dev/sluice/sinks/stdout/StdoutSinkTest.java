package dev.sluice.sinks.stdout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.testkit.SinkContract;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class StdoutSinkTest implements SinkContract {
  private boolean closed;
  private final ByteArrayOutputStream pipe =
      new ByteArrayOutputStream() {
        @Override
        public void flush() throws IOException {
          if (closed) {
            throw new IOException("Broken pipe");
          }
        }
      };

  @Override
  public Sink sink() {
    return new StdoutSink("stdout", new BufferedOutputStream(pipe));
  }

  @Override
  public List<String> arrived() {
    return pipe.toString(UTF_8).lines().toList();
  }

  @Override
  public void breakDestination() {
    closed = true;
  }

  @Test
  void aClosedPipeIsFatal() throws Exception {
    breakDestination();

    assertThat(SinkContract.write(sink(), List.of("1")))
        .containsExactly(Outcome.failure(Fault.FATAL, "cannot write to stdout: Broken pipe"));
  }
}
