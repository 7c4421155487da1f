package dev.sluice.bench.standin;

/** Where a workload's messages come from, and where they go. */
public enum Route {
  QUEUE_TO_ENDPOINT,
  QUEUE_TO_HANDLER,
  QUEUE_TO_QUEUE,
  QUEUE_TO_TOPIC,
  PUBLISHER_TO_QUEUE,
  PUBLISHER_TO_TOPIC;

  /** Whether the contender makes the messages itself, and so has nothing to receive or delete. */
  public boolean startsAtPublisher() {
    return this == PUBLISHER_TO_QUEUE || this == PUBLISHER_TO_TOPIC;
  }

  public boolean endsAtTopic() {
    return this == QUEUE_TO_TOPIC || this == PUBLISHER_TO_TOPIC;
  }

  /** The most bytes of bodies in one batch to the queue or topic at its end. */
  public int largestBatchBytes() {
    return endsAtTopic() ? 256 * 1024 : 1024 * 1024;
  }
}
