package dev.sluice.internal.publish;

import dev.sluice.internal.QueueOptions;
import dev.sluice.internal.metrics.Meters;
import dev.sluice.internal.sns.TopicAddress;
import dev.sluice.internal.sns.Topics;
import dev.sluice.internal.sqs.Queues;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A broker's outboxes: one a destination, so that all its publishers share batches and order. */
public final class Outboxes {
  private final Queues queues;
  private final Topics topics;
  private final Meters meters;
  private final Map<Object, Outbox> byAddress = new ConcurrentHashMap<>();
  private final Map<String, Outbox> byLocation = new ConcurrentHashMap<>();

  public Outboxes(Queues queues, Topics topics, Meters meters) {
    this.queues = queues;
    this.topics = topics;
    this.meters = meters;
  }

  public Outbox.Sender ofQueue(QueueOptions queue) {
    return sender(queue.address, () -> queues.destination(queues.find(queue)));
  }

  public Outbox.Sender ofTopic(TopicAddress topic) {
    return sender(topic, () -> topics.destination(topics.findOrCreate(topic)));
  }

  private Outbox.Sender sender(Object address, Supplier<Destination> lookUp) {
    Outbox outbox = byAddress.get(address);
    if (outbox == null) {
      // Looked up outside the maps, which must not be held up by the network.
      Destination destination = lookUp.get();
      outbox =
          byLocation.computeIfAbsent(
              destination.resource().location(), key -> new Outbox(destination, meters));
      byAddress.put(address, outbox);
    }
    return outbox.sender();
  }

  public void close() {
    byLocation.values().forEach(Outbox::close);
  }
}
