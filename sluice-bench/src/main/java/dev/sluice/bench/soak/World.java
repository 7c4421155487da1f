package dev.sluice.bench.soak;

import dev.sluice.bench.standin.Bodies;
import dev.sluice.bench.standin.Conditions;
import dev.sluice.bench.standin.HttpServer;
import dev.sluice.bench.standin.Timers;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * One queue and one endpoint. Their state belongs to one thread, so it is reached through {@link
 * #ask} and {@link #tell}.
 */
final class World implements AutoCloseable {
  private static final Duration SWEEP_PERIOD = Duration.ofMillis(100);

  final Books books;
  final Weather weather;
  final FaultyQueue queue;
  final FaultyEndpoint endpoint;
  final String sqsUrl;
  final String queueUrl;
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

  World(int messages, int bodyBytes, int fifoGroups, long seed) {
    var conditions = Conditions.NO_DELAYS.withBodyBytes(bodyBytes).withFifoGroups(fifoGroups);
    var bodies = new Bodies(bodyBytes);
    books = new Books(messages, fifoGroups);
    weather = new Weather(seed);
    queue = new FaultyQueue(conditions, bodies, books, weather);
    endpoint = new FaultyEndpoint(loop, bodies, books, weather);
    sqsUrl = HttpServer.url(HttpServer.port(HttpServer.bind(loop, 0, queue::handlerFor)));
    queueUrl = sqsUrl + "/111122223333/" + (fifoGroups > 0 ? "orders.fifo" : "orders");
    new Timers(loop).every(SWEEP_PERIOD, queue::sweep);
  }

  void begin(Fault fault) {
    tell(() -> weather.set(fault));
    if (fault == Fault.ENDPOINT_REFUSES) {
      // A refused connection is never seen here, so the outage counts as one strike.
      tell(() -> weather.strikes(fault));
      endpoint.goDown();
    }
  }

  void end(Fault fault) {
    tell(() -> weather.set(Fault.NONE));
    if (fault == Fault.ENDPOINT_REFUSES) {
      endpoint.comeBack();
    }
  }

  <T> T ask(Supplier<T> query) {
    return CompletableFuture.supplyAsync(query, loop).join();
  }

  void tell(Runnable change) {
    CompletableFuture.runAsync(change, loop).join();
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }
}
