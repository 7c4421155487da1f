package dev.sluice.examples;

import dev.sluice.Codec;
import dev.sluice.ConnectedBroker;
import dev.sluice.Handler;
import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;

public class Orders {
  record Order(String item, int quantity) {}

  static Outcome ship(Order order, Message message) {
    System.out.println("shipping " + order);
    return Outcome.ack(); // or requeue(), retryAfter(delay), reject(reason)
  }

  public static void main(String[] args) {
    try (ConnectedBroker broker = SqsBroker.create().connect()) {
      broker.consume(SqsQueue.of("orders"), Handler.of(Codec.json(Order.class), Orders::ship));
      broker.awaitShutdown(); // SIGTERM finishes what has started, and releases the rest
    }
  }
}
