package dev.sluice.bench.standin;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One queue and one endpoint, for one run of one consumer. */
public final class StandIn implements AutoCloseable {
  private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
  private final Meter meter = new Meter();
  private final Ledger ledger;
  private final Addresses addresses;

  /** Starts serving. More than {@code concurrency} requests at the endpoint at once are a fault. */
  public StandIn(Conditions conditions, int concurrency) {
    ledger = new Ledger(conditions.fifoGroups(), concurrency);
    var timers = new Timers(loop);
    var bodies = new Bodies(conditions.bodyBytes());
    Trickle trickle = conditions.hasTrickle() ? new Trickle(conditions.tricklePerSecond()) : null;
    var sqs = new Sqs(conditions, bodies, ledger, meter, timers, trickle);
    var endpoint = new Endpoint(conditions, bodies, ledger, meter, timers, trickle);
    String sqsUrl = sqs.start(loop);
    addresses = new Addresses(sqsUrl, sqs.queueUrl(), HttpServer.start(loop, endpoint) + "/hook");
  }

  public Addresses addresses() {
    return addresses;
  }

  /** What has happened since the last call. */
  public Tally takeTally() {
    return onOwnThread(meter::take);
  }

  /** What the consumer has done wrong since the start; empty if nothing. */
  public List<String> faults() {
    return onOwnThread(ledger::faults);
  }

  @Override
  public void close() {
    loop.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
  }

  private <T> T onOwnThread(Supplier<T> query) {
    return CompletableFuture.supplyAsync(query, loop).join();
  }
}
