package dev.sluice.testkit;

import dev.sluice.Backoff;
import dev.sluice.ConnectedBroker;
import dev.sluice.Handler;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.Relay;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import java.time.Duration;
import java.util.Objects;

/** An empty queue of a test's own, and a broker for it. See {@link SqsExtension}. */
public final class TestQueue implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration RECHECK = Duration.ofMillis(20);

  private final EmbeddedSqs server;
  private final String url;
  private final ConnectedBroker broker;

  TestQueue(EmbeddedSqs server, String name) {
    this.server = server;
    this.url = server.createQueue(name);
    this.broker = server.broker().connect();
  }

  /** Returns the queue's URL. */
  public String url() {
    return url;
  }

  /**
   * Returns the queue, with short polls, short stops and no backoff, so that tests need not wait.
   */
  public SqsQueue queue() {
    return SqsQueue.of(url)
        .waitTime(Duration.ZERO)
        .stopDeadline(Duration.ofSeconds(4))
        .backoff(new Backoff(Duration.ZERO, Duration.ZERO, 1, 0));
  }

  /** Returns a broker for the embedded server, which closes when the test ends. */
  public ConnectedBroker broker() {
    return broker;
  }

  /** Publishes messages with these bodies. */
  public void send(String... bodies) {
    for (String body : bodies) {
      send(Outgoing.of(body));
    }
  }

  /** Publishes a message, and returns its id. */
  public String send(Outgoing message) {
    return broker.sqsPublisher(url).publish(message);
  }

  /** Runs the handler on the queue until the test ends. */
  public Relay consume(Handler handler) {
    return broker.consume(queue(), handler);
  }

  /**
   * Publishes a message, hands the next one on the queue to the handler on this thread, and returns
   * the outcome once it has been applied. What the handler throws is thrown here.
   */
  public Outcome deliver(Outgoing message, Handler handler) throws Exception {
    send(message);
    try (Subscriber subscriber = broker.subscribe(queue().batch(1).concurrency(1))) {
      Subscriber.Pending pending =
          subscriber.next(PATIENCE).orElseThrow(() -> new AssertionError("no message came"));
      Outcome outcome =
          Objects.requireNonNull(handler.handle(pending.message()), "the handler returned null");
      pending.settle(outcome);
      return outcome;
    }
  }

  /** Returns how many messages the queue has, visible or hidden. */
  public int size() {
    return server.count(url);
  }

  /** Waits until every message has been deleted, and fails the test after 30 seconds. */
  public void awaitEmpty() throws InterruptedException {
    awaitSize(0);
  }

  /** Waits until the queue has this many messages, and fails the test after 30 seconds. */
  public void awaitSize(int size) throws InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (size() != size) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("the queue still has " + size() + " messages, and not " + size);
      }
      Thread.sleep(RECHECK);
    }
  }

  /** Stops the consumers and deletes the queue. */
  @Override
  public void close() {
    broker.close();
    server.client().deleteQueue(delete -> delete.queueUrl(url));
  }
}
