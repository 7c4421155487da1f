package dev.sluice.bench.standin;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One queue and one destination, for one run of one contender. */
public final class StandIn implements AutoCloseable {
  /** Far longer than any message takes where nothing is delayed. */
  private static final Duration AUDIT_PERIOD = Duration.ofSeconds(10);

  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Meter meter = new Meter();
  private final Ledger ledger;
  private final Deliveries deliveries;
  private final Route route;
  private final Addresses addresses;
  private volatile boolean stopping;

  /** Starts serving. More than {@code concurrency} requests at the endpoint at once are a fault. */
  public StandIn(Conditions conditions, int concurrency) {
    ledger = new Ledger(conditions.fifoGroups(), concurrency);
    var timers = new Timers(loop);
    var bodies = new Bodies(conditions.bodyBytes());
    Trickle trickle = conditions.hasTrickle() ? new Trickle(conditions.tricklePerSecond()) : null;
    route = conditions.route();
    deliveries = new Deliveries(bodies, ledger, meter);
    var sqs = new Sqs(conditions, bodies, ledger, meter, timers, trickle, this::received);
    String sqsUrl = sqs.start(loop);
    addresses =
        switch (route) {
          case QUEUE_TO_HANDLER -> new Addresses(sqsUrl, sqs.queueUrl(), "", "");
          case QUEUE_TO_ENDPOINT -> {
            var endpoint = new Endpoint(conditions, bodies, ledger, meter, timers, trickle);
            yield new Addresses(
                sqsUrl, sqs.queueUrl(), HttpServer.start(loop, endpoint) + "/hook", "");
          }
          case QUEUE_TO_QUEUE, PUBLISHER_TO_QUEUE -> {
            String url =
                HttpServer.start(loop, new DestinationQueue(route, bodies, deliveries, meter));
            yield new Addresses(sqsUrl, sqs.queueUrl(), url, DestinationQueue.urlAt(url));
          }
          case QUEUE_TO_TOPIC, PUBLISHER_TO_TOPIC -> {
            String url = HttpServer.start(loop, new DestinationTopic(route, deliveries, meter));
            yield new Addresses(sqsUrl, sqs.queueUrl(), url, DestinationTopic.ARN);
          }
        };
    timers.every(AUDIT_PERIOD, this::audit);
  }

  public Addresses addresses() {
    return addresses;
  }

  /** What has happened since the last call. */
  public Tally takeTally() {
    return onOwnThread(meter::take);
  }

  /** To be called before SIGTERM, after which a contender may hand back what it has not begun. */
  public void expectStop() {
    stopping = true;
  }

  /** What the consumer has done wrong since the start; empty if nothing. */
  public List<String> faults() {
    return onOwnThread(ledger::faults);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }

  /** A handler is out of sight, so each receive counts as a delivery to it. */
  private void received(int sequence) {
    // In a stop, a last receive may pick up a message that was just handed back unhandled.
    if (route == Route.QUEUE_TO_HANDLER && !(stopping && ledger.hasArrived(sequence))) {
      deliveries.book(sequence);
    }
  }

  private void audit() {
    if (stopping) {
      return;
    }
    if (route == Route.QUEUE_TO_HANDLER) {
      ledger.auditDeletes();
    } else if (route.startsAtPublisher()) {
      ledger.auditDeliveries();
    }
  }

  private <T> T onOwnThread(Supplier<T> query) {
    return CompletableFuture.supplyAsync(query, loop).join();
  }
}
