package dev.sluice.bench.soak;

import dev.sluice.bench.standin.Bodies;
import dev.sluice.bench.standin.HttpServer;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** The destination: takes one message a request, and confirms it unless a fault strikes. */
final class FaultyEndpoint {
  private final EventLoopGroup loop;
  private final Bodies bodies;
  private final Books books;
  private final Weather weather;
  private final ChannelGroup sockets;
  private final List<Runnable> withheld = new ArrayList<>();
  private final int port;
  private boolean stalled;

  FaultyEndpoint(EventLoopGroup loop, Bodies bodies, Books books, Weather weather) {
    this.loop = loop;
    this.bodies = bodies;
    this.books = books;
    this.weather = weather;
    sockets = new DefaultChannelGroup(loop.next());
    port = listen(0);
  }

  String url() {
    return HttpServer.url(port) + "/hook";
  }

  /** Closes the port and every connection. Like {@link #comeBack}, not for the loop's thread. */
  void goDown() {
    // A second pass catches a connection that was accepted during the first.
    while (!sockets.isEmpty()) {
      sockets.close().awaitUninterruptibly();
    }
  }

  void comeBack() {
    listen(port);
  }

  /** Takes requests, and answers none until {@link #resume}. */
  void stall() {
    stalled = true;
  }

  void resume() {
    stalled = false;
    withheld.forEach(Runnable::run);
    withheld.clear();
  }

  int waiting() {
    return withheld.size();
  }

  private int listen(int wanted) {
    Channel listener =
        HttpServer.bind(
            loop,
            wanted,
            connection -> {
              sockets.add(connection);
              return (request, reply) -> handle(connection, request, reply);
            });
    sockets.add(listener);
    return HttpServer.port(listener);
  }

  private void handle(
      Channel connection, FullHttpRequest request, Consumer<FullHttpResponse> reply) {
    if (weather.strikes(Fault.ENDPOINT_503)) {
      reply.accept(empty(HttpResponseStatus.SERVICE_UNAVAILABLE));
      return;
    }
    OptionalInt identified = bodies.identify(request.content());
    if (identified.isEmpty()) {
      books.deliveredAltered();
      reply.accept(empty(HttpResponseStatus.BAD_REQUEST));
      return;
    }
    int message = identified.getAsInt();
    books.delivered(message);
    if (weather.strikes(Fault.ENDPOINT_HANGS)) {
      books.unanswered(message);
      weather.hang(connection);
    } else if (weather.strikes(Fault.ENDPOINT_LOST_REPLIES)) {
      books.unanswered(message);
      weather.drop(connection);
    } else if (stalled) {
      withheld.add(() -> confirm(message, reply));
    } else {
      confirm(message, reply);
    }
  }

  private void confirm(int message, Consumer<FullHttpResponse> reply) {
    books.confirmed(message);
    reply.accept(empty(HttpResponseStatus.OK));
  }

  private static FullHttpResponse empty(HttpResponseStatus status) {
    return HttpServer.response(status, Unpooled.EMPTY_BUFFER);
  }
}
