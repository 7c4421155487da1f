package dev.sluice;

import dev.sluice.internal.publish.Outbox;
import java.util.List;

/**
 * Publishes messages to one SNS topic, which fans them out to its subscribers. Share it between
 * threads: publishes that overlap go out in batches, and a lone one goes at once. It closes with
 * its broker.
 */
public final class SnsPublisher {
  private final Outbox.Sender sender;

  SnsPublisher(Outbox.Sender sender) {
    this.sender = sender;
  }

  /**
   * Publishes a message and returns its id, once the destination has it.
   *
   * @throws SluiceException.Publish if it was refused, or still failed after its attempts
   */
  public String publish(Outgoing message) {
    return sender.publish(message);
  }

  /**
   * Publishes the messages and returns the result of each, in the same order. On a FIFO destination
   * those with one partition key arrive in order, so those behind one that runs out of attempts
   * fail too.
   */
  public List<PublishResult> publishAll(List<Outgoing> messages) {
    return sender.publishAll(messages);
  }

  /** Returns a view that tries each message this often. The default is 5, within about 2 s. */
  public SnsPublisher withAttempts(int attempts) {
    return new SnsPublisher(sender.withAttempts(attempts));
  }
}
