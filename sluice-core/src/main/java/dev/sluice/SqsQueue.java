package dev.sluice;

import static dev.sluice.internal.Arguments.within;

import dev.sluice.internal.sqs.QueueUrl;
import java.time.Duration;
import java.util.Optional;

/** Describes a queue and how to read it. Immutable; a bad value is refused at once. */
public final class SqsQueue {
  private final QueueUrl url;
  private final Duration waitTime;
  private final Duration visibility;

  private SqsQueue(QueueUrl url, Duration waitTime, Duration visibility) {
    this.url = url;
    this.waitTime = waitTime;
    this.visibility = visibility;
  }

  /** Describes the queue at a URL. A name that ends in {@code .fifo} is read in order. */
  public static SqsQueue of(String url) {
    return new SqsQueue(QueueUrl.parse(url), Duration.ofSeconds(20), Duration.ofSeconds(60));
  }

  /** Sets how long a receive waits for a message, up to 20 seconds, which is the default. */
  public SqsQueue waitTime(Duration waitTime) {
    within("waitTime", waitTime, Duration.ZERO, Duration.ofSeconds(20));
    return new SqsQueue(url, waitTime, visibility);
  }

  /**
   * Sets how long a held message stays hidden, from 3 seconds to 12 hours; the default is 60
   * seconds. It is renewed every third of that time for as long as the message is held. Zero turns
   * renewal off and leaves the queue's own timeout in charge.
   */
  public SqsQueue visibility(Duration visibility) {
    if (!visibility.isZero()) {
      within("visibility", visibility, Duration.ofSeconds(3), Duration.ofHours(12));
    }
    return new SqsQueue(url, waitTime, visibility);
  }

  Duration waitTime() {
    return waitTime;
  }

  Duration visibility() {
    return visibility;
  }

  QueueUrl url() {
    return url;
  }

  /** Returns the queue's name. */
  public String name() {
    return url.name();
  }

  /** Returns the region that the queue's URL names, if it names one. */
  public Optional<String> region() {
    return url.region();
  }

  @Override
  public String toString() {
    return name();
  }
}
