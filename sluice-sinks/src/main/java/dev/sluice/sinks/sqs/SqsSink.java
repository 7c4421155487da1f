package dev.sluice.sinks.sqs;

import dev.sluice.ConnectedBroker;
import dev.sluice.Sink;
import dev.sluice.sinks.PublishingSink;

/** Makes sinks that publish to a queue. What the queue cannot hold is rejected, never cut. */
public final class SqsSink {
  private SqsSink() {}

  /** Returns a sink for an existing queue, by its name or URL. It closes with the broker. */
  public static Sink to(ConnectedBroker broker, String queue) {
    return new PublishingSink("sqs", broker.sqsPublisher(queue).withAttempts(1)::publishAll);
  }
}
