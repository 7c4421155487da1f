package dev.sluice.sinks.http;

import static dev.sluice.sinks.http.HttpSinkTest.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.Outcome;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Two servers on two loopback addresses, and a DNS server whose answers claim to last a day. */
@EnabledOnOs(OS.LINUX)
class MovedNameTest {
  private static final int HEADER = 12;

  private final List<HttpServer> servers = new ArrayList<>();
  private volatile byte nameIsAt = 1;
  private volatile int lastAnsweredBy;

  @AfterEach
  void stopServers() {
    servers.forEach(server -> server.stop(0));
  }

  @Test
  @Timeout(30)
  void trafficFollowsANameThoughTheOldServerStillAnswers() throws Exception {
    int port = serve(1, 0);
    serve(2, port);
    try (DatagramSocket dns = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        HttpSink sink =
            HttpSink.builder(URI.create("http://hooks.test:" + port))
                .dnsServer("127.0.0.1:" + dns.getLocalPort())
                .connectionAge(Duration.ofMillis(500))
                .build()) {
      Thread.ofPlatform().daemon().start(() -> answerQueries(dns));
      assertThat(send(sink)).isEqualTo(Outcome.ack());
      assertThat(lastAnsweredBy).isEqualTo(1);

      nameIsAt = 2;
      while (lastAnsweredBy != 2) {
        assertThat(send(sink)).isEqualTo(Outcome.ack());
      }
    }
  }

  private int serve(int host, int port) throws IOException {
    InetAddress address = InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) host});
    HttpServer server = HttpServer.create(new InetSocketAddress(address, port), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            lastAnsweredBy = host;
            exchange.sendResponseHeaders(204, -1);
          }
        });
    server.start();
    servers.add(server);
    return server.getAddress().getPort();
  }

  private void answerQueries(DatagramSocket dns) {
    try {
      while (true) {
        DatagramPacket query = new DatagramPacket(new byte[512], 512);
        dns.receive(query);
        byte[] reply = reply(query.getData());
        dns.send(new DatagramPacket(reply, reply.length, query.getSocketAddress()));
      }
    } catch (IOException closed) {
      // The test has ended.
    }
  }

  /** Repeats the question, and adds one record if it asks for an IPv4 address. */
  private byte[] reply(byte[] query) {
    int end = HEADER;
    while (query[end] != 0) {
      end += query[end] + 1;
    }
    boolean ipv4 = query[end + 2] == 1;
    ByteBuffer reply = ByteBuffer.allocate(512).put(query, 0, end + 5);
    reply.putShort(2, (short) 0x8180).putShort(6, (short) (ipv4 ? 1 : 0)).putInt(8, 0);
    if (ipv4) {
      reply
          .putShort((short) (0xC000 + HEADER))
          .putInt(0x0001_0001)
          .putInt(86_400)
          .putShort((short) 4);
      reply.put(new byte[] {127, 0, 0, nameIsAt});
    }
    return Arrays.copyOf(reply.array(), reply.position());
  }
}
