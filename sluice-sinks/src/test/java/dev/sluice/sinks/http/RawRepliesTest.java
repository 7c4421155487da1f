package dev.sluice.sinks.http;

import static dev.sluice.sinks.http.HttpSinkTest.faultOf;
import static dev.sluice.sinks.http.HttpSinkTest.send;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Replies that no well-behaved server would send. */
class RawRepliesTest {
  private interface Script {
    void play(OutputStream out) throws IOException, InterruptedException;
  }

  @AutoClose private ServerSocket server;
  @AutoClose private HttpSink sink;

  private HttpSink sinkFor(Script script) throws IOException {
    server = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    Thread.ofPlatform().daemon().start(() -> serve(script));
    URI url = URI.create("http://127.0.0.1:" + server.getLocalPort());
    sink = HttpSink.builder(url).concurrency(1).timeout(Duration.ofSeconds(1)).build();
    return sink;
  }

  /** Sends twice on one slot, to show that the first exchange gave its connection back. */
  private Outcome twice(Script script) throws Exception {
    Outcome first = send(sinkFor(script));
    Outcome second = send(sink);
    assertThat(second).isEqualTo(first);
    return second;
  }

  private void serve(Script script) {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        InputStream in = socket.getInputStream();
        int last;
        do {
          last = in.read();
        } while (last != '}' && last != -1);
        script.play(socket.getOutputStream());
      } catch (IOException | InterruptedException hungUp) {
        // The sink hanging up is what these tests expect.
      }
    }
  }

  private static void write(OutputStream out, String text) throws IOException {
    out.write(text.getBytes(US_ASCII));
  }

  @Test
  void anEndlessReplyIsCutOffAtTheCap() throws Exception {
    Script endless =
        out -> {
          write(out, "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
          while (true) {
            write(out, "1000\r\n" + "x".repeat(4096) + "\r\n");
          }
        };
    assertThat(twice(endless)).isEqualTo(Outcome.ack());
  }

  @Test
  void aReplyThatDripsMeetsTheDeadlineForTheWholeCall() throws Exception {
    Script drip =
        out -> {
          write(out, "HTTP/1.1 200 OK\r\nContent-Length: 10000\r\n\r\n");
          while (true) {
            write(out, "x");
            Thread.sleep(20);
          }
        };
    assertThat(faultOf(twice(drip))).isEqualTo(Fault.IN_DOUBT);
  }

  @Test
  void aReplyThatBreaksOffConfirmsNothing() throws Exception {
    assertThat(
            faultOf(twice(out -> write(out, "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf"))))
        .isEqualTo(Fault.IN_DOUBT);
  }

  @Test
  void aReplyThatIsNotHttpConfirmsNothing() throws Exception {
    assertThat(faultOf(twice(out -> write(out, "SSH-2.0-Server\r\n\r\n"))))
        .isEqualTo(Fault.IN_DOUBT);
  }

  @Test
  void aConnectionThatTheServerClosedWhileIdleIsNotUsedAgain() throws Exception {
    Semaphore closed = new Semaphore(0);
    HttpSink once =
        sinkFor(
            out -> {
              write(out, "HTTP/1.1 204 No Content\r\n\r\n");
              out.close();
              closed.release();
            });
    for (int i = 0; i < 5; i++) {
      assertThat(send(once)).isEqualTo(Outcome.ack());
      closed.acquire();
      Thread.sleep(50); // There is no event for the sink's having seen the close.
    }
  }

  @Test
  void aReplyThatEndsWithItsConnectionConfirms() throws Exception {
    assertThat(twice(out -> write(out, "HTTP/1.0 200 OK\r\n\r\nthanks"))).isEqualTo(Outcome.ack());
  }
}
