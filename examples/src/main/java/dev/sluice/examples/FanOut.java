package dev.sluice.examples;

import dev.sluice.ConnectedBroker;
import dev.sluice.Outgoing;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import java.time.Duration;
import java.util.List;

/** Subscribes two queues to a topic, publishes once, and pulls the message from each. */
public class FanOut {
  public static void main(String[] args) throws InterruptedException {
    List<SqsQueue> queues = List.of(queue("billing"), queue("shipping"));
    try (ConnectedBroker broker = SqsBroker.create().connect()) {
      queues.forEach(queue -> broker.subscribeQueueToTopic(queue, "order-events"));
      broker.snsPublisher("order-events").publish(Outgoing.of("order 1").header("type", "placed"));

      for (SqsQueue queue : queues) {
        try (Subscriber subscriber = broker.subscribe(queue)) {
          Subscriber.Pending pending = subscriber.next().orElseThrow();
          System.out.println(queue + " got " + pending.message().text());
          pending.ack();
        }
      }
    }
  }

  private static SqsQueue queue(String name) {
    return SqsQueue.of(name).createIfMissing().waitTime(Duration.ofSeconds(1));
  }
}
