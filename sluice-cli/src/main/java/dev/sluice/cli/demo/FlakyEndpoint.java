package dev.sluice.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashSet;
import java.util.Set;

/** A loopback endpoint that fails some requests, and keeps its own count of what arrives. */
final class FlakyEndpoint implements AutoCloseable {
  private static final int FAIL_EVERY = 50;
  private static final int BACKLOG = 128;
  private static final byte[] LOOPBACK = {127, 0, 0, 1};

  private final Set<String> expected;
  private final Runnable whenAllArrived;
  private final HttpServer server;

  private final Set<String> failed = new HashSet<>();
  private final Set<String> accepted = new HashSet<>();
  private long requests;
  private long retried;
  private long duplicates;

  FlakyEndpoint(Set<String> expected, Runnable whenAllArrived) throws IOException {
    this.expected = expected;
    this.whenAllArrived = whenAllArrived;
    this.server =
        HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(LOOPBACK), 0), BACKLOG);
    server.createContext("/", this::handle);
    server.start();
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/orders");
  }

  synchronized long delivered() {
    return accepted.size();
  }

  synchronized long retried() {
    return retried;
  }

  synchronized long duplicates() {
    return duplicates;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      exchange.sendResponseHeaders(statusFor(body), -1);
    }
    if (delivered() == expected.size()) {
      whenAllArrived.run();
    }
  }

  private synchronized int statusFor(String body) {
    if (!expected.contains(body)) {
      return 400;
    }
    if (accepted.contains(body)) {
      duplicates++;
      return 204;
    }
    if (failed.contains(body)) {
      retried++;
    } else if (++requests % FAIL_EVERY == 0) {
      failed.add(body);
      return 500;
    }
    accepted.add(body);
    return 204;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
