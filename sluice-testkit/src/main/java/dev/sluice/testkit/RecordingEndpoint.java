package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** An HTTP endpoint that answers as it is told, and keeps what it was sent. */
public final class RecordingEndpoint implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /**
   * What the endpoint was sent.
   *
   * @param method the HTTP method
   * @param uri the path and query
   * @param headers the headers, by name in any case
   * @param body the body, as UTF-8
   * @param clientPort tells one connection from another
   */
  public record Request(String method, URI uri, Headers headers, String body, int clientPort) {
    /** Returns the header's first value, or null. */
    public @Nullable String header(String name) {
      return headers.getFirst(name);
    }
  }

  /**
   * What the endpoint answers.
   *
   * @param status the status code
   * @param headers the headers
   * @param body the body, as UTF-8
   */
  public record Response(int status, Map<String, String> headers, String body) {
    /** Closes the connection without answering. */
    public static final Response HANG_UP = status(0);

    /** Returns a response with no body. */
    public static Response status(int status) {
      return new Response(status, Map.of(), "");
    }

    /** Returns a 200 with a JSON body. */
    public static Response json(String body) {
      return new Response(200, Map.of("Content-Type", "application/json"), body);
    }
  }

  /** Decides each answer. It may block, and is called for many requests at once. */
  public interface Responder {
    /** Returns the answer to the request. */
    Response respond(Request request) throws InterruptedException;
  }

  private final Responder responder;
  private final List<Request> requests = new ArrayList<>();
  private final List<String> accepted = new ArrayList<>();
  private final Loopback server;

  private RecordingEndpoint(Responder responder) {
    this.responder = responder;
    this.server = new Loopback(this::handle);
  }

  /** Starts an endpoint that answers 200 to everything. */
  public static RecordingEndpoint start() {
    return start(request -> Response.status(200));
  }

  /** Starts an endpoint, which the caller closes. */
  public static RecordingEndpoint start(Responder responder) {
    return new RecordingEndpoint(responder);
  }

  /** Returns the endpoint's address. It answers on every path. */
  public URI url() {
    return server.url();
  }

  /** Returns every request so far, in the order of arrival. */
  public synchronized List<Request> requests() {
    return List.copyOf(requests);
  }

  /** Returns the body of every request that got a 2xx, in the order of the answers. */
  public synchronized List<String> accepted() {
    return List.copyOf(accepted);
  }

  /** Waits until this many requests have arrived. */
  public void awaitRequests(int count) throws InterruptedException {
    await(count + " requests", () -> requests.size() >= count);
  }

  /** Waits until this many requests have got a 2xx. */
  public void awaitAccepted(int count) throws InterruptedException {
    await(count + " accepted requests", () -> accepted.size() >= count);
  }

  private synchronized void await(String what, BooleanSupplier reached)
      throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!reached.getAsBoolean()) {
      long left = Duration.ofNanos(deadline - System.nanoTime()).toMillis();
      if (left <= 0) {
        throw new AssertionError(
            "waited for %s, but %d came and %d were accepted"
                .formatted(what, requests.size(), accepted.size()));
      }
      wait(left);
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Request request =
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI(),
              exchange.getRequestHeaders(),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8),
              exchange.getRemoteAddress().getPort());
      record(requests, request);
      Response response = responder.respond(request);
      if (response.equals(Response.HANG_UP)) {
        return;
      }
      if (response.status() / 100 == 2) {
        record(accepted, request.body());
      }
      byte[] body = response.body().getBytes(UTF_8);
      response.headers().forEach(exchange.getResponseHeaders()::set);
      exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
      if (body.length > 0) {
        exchange.getResponseBody().write(body);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized <T> void record(List<T> list, T item) {
    list.add(item);
    notifyAll();
  }

  @Override
  public void close() {
    server.close();
  }
}
