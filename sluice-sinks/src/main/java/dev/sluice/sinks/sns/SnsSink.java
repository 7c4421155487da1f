package dev.sluice.sinks.sns;

import dev.sluice.ConnectedBroker;
import dev.sluice.Sink;
import dev.sluice.sinks.PublishingSink;

/** Makes sinks that publish to a topic. What the topic cannot hold is rejected, never cut. */
public final class SnsSink {
  private SnsSink() {}

  /**
   * Returns a sink for an existing topic, by its name or ARN. It never creates one, as a mistyped
   * name would swallow the queue. It closes with the broker.
   */
  public static Sink to(ConnectedBroker broker, String topic) {
    return new PublishingSink(
        "sns", broker.snsPublisher(broker.findTopic(topic)).withAttempts(1)::publishAll);
  }
}
