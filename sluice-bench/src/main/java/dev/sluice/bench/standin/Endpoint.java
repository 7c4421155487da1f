package dev.sluice.bench.standin;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The destination: takes one message a request, and confirms it after the set delay. */
final class Endpoint implements HttpServer.Handler {
  private final Conditions conditions;
  private final Bodies bodies;
  private final Ledger ledger;
  private final Meter meter;
  private final Timers timers;
  private final @Nullable Trickle trickle;
  private long requests;

  Endpoint(
      Conditions conditions,
      Bodies bodies,
      Ledger ledger,
      Meter meter,
      Timers timers,
      @Nullable Trickle trickle) {
    this.conditions = conditions;
    this.bodies = bodies;
    this.ledger = ledger;
    this.meter = meter;
    this.timers = timers;
    this.trickle = trickle;
  }

  @Override
  public void handle(FullHttpRequest request, Consumer<FullHttpResponse> reply) {
    long arrivedAt = System.nanoTime();
    OptionalInt identified = bodies.identify(request.content());
    if (identified.isEmpty()) {
      ledger.arrivedAltered();
      reply.accept(HttpServer.response(HttpResponseStatus.BAD_REQUEST, Unpooled.EMPTY_BUFFER));
      return;
    }
    int sequence = identified.getAsInt();
    ledger.arrived(sequence);
    timers.after(
        nextDelay(),
        () -> {
          confirm(sequence, arrivedAt);
          reply.accept(HttpServer.response(HttpResponseStatus.OK, Unpooled.EMPTY_BUFFER));
        });
  }

  private void confirm(int sequence, long arrivedAt) {
    long now = System.nanoTime();
    ledger.confirmed(sequence);
    meter.delivered(now - arrivedAt);
    if (trickle != null) {
      meter.latency(now - trickle.sentAtNanos(sequence));
    }
  }

  private Duration nextDelay() {
    requests++;
    boolean slow = conditions.slowEvery() > 0 && requests % conditions.slowEvery() == 0;
    return slow ? conditions.slowDelay() : conditions.endpointDelay();
  }
}
