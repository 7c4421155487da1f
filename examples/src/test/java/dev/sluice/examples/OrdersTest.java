package dev.sluice.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sluice.Codec;
import dev.sluice.Handler;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.examples.Orders.Order;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SqsExtension.class)
class OrdersTest {
  private final Codec<Order> orders = Codec.json(Order.class);

  @Test
  void anOrderIsShipped(TestQueue queue) throws Exception {
    Outgoing order = Outgoing.of(orders, new Order("tea", 2));

    assertEquals(Outcome.ack(), queue.deliver(order, Handler.of(orders, Orders::ship)));
    assertEquals(0, queue.size());
  }
}
