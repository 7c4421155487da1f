package dev.sluice.bench.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.Unpooled;
import java.util.OptionalInt;

/** Books the deliveries that take no time: to a handler, a queue or a topic. */
record Deliveries(Bodies bodies, Ledger ledger, Meter meter) {
  void book(int sequence) {
    ledger.arrived(sequence);
    ledger.confirmed(sequence);
    meter.delivered(0);
  }

  /** Returns the message's number, or nothing if its body was altered. */
  OptionalInt book(String body) {
    OptionalInt sequence = bodies.identify(Unpooled.wrappedBuffer(body.getBytes(UTF_8)));
    sequence.ifPresentOrElse(this::book, ledger::arrivedAltered);
    return sequence;
  }
}
