package dev.sluice;

import dev.sluice.internal.json.DeadLetterAttribute;
import dev.sluice.internal.json.DeadLetterEnvelope;
import java.time.Instant;
import java.util.Optional;

/**
 * A message that could not be delivered, and why.
 *
 * @param original the message exactly as it came off its queue
 * @param reason {@code rejected}, {@code exhausted} or {@code undecodable}; in a file that faucet
 *     wrote, one of its own
 * @param error what went wrong the last time, as one line
 * @param status the HTTP status of that failure, or 0
 * @param attempts how often it was tried
 * @param time when it was given up
 * @param queueUrl where it came from, or empty if that is not known
 * @param pipeline the name of its pipeline
 * @param sink the kind of sink that it failed at, or empty if it never reached one
 */
public record DeadLetter(
    Message original,
    String reason,
    String error,
    int status,
    int attempts,
    Instant time,
    String queueUrl,
    String pipeline,
    String sink) {

  /** The attribute that says why, on a message in a dead-letter queue. */
  public static final String ATTRIBUTE = "sluice-dead-letter";

  /**
   * Reads one line of a dead-letter file, written by Sluice or by faucet.
   *
   * @throws IllegalArgumentException if it is no dead letter, or of a later version
   */
  public static DeadLetter fromJson(byte[] line) {
    return DeadLetterEnvelope.read(line);
  }

  /**
   * Reads a message of a dead-letter queue, as a relay gets it. Returns nothing for one that Sluice
   * did not put there, as a redrive policy would have.
   *
   * @throws IllegalArgumentException if its {@link #ATTRIBUTE} cannot be read
   */
  public static Optional<DeadLetter> fromMessage(Message message) {
    return DeadLetterAttribute.read(message);
  }

  /** Returns the line that stands for it in a dead-letter file, with no line break. */
  public byte[] toJson() {
    return DeadLetterEnvelope.write(this, original.body());
  }
}
