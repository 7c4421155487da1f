package dev.sluice.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.Attribute;
import dev.sluice.DeadLetter;
import dev.sluice.Message;
import java.net.URI;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/** Reads a message of a dead-letter queue, whether Sluice or a redrive policy put it there. */
final class QueueLetters {
  static final String REDRIVE = "redrive";

  private static final Pattern AT_AWS =
      Pattern.compile("https://sqs\\.[a-z]+(-[a-z]+)+-\\d+\\.amazonaws\\.com(\\.cn)?/.*");

  private QueueLetters() {}

  /** Throws {@link IllegalArgumentException} if Sluice's attribute is there but cannot be read. */
  static DeadLetter read(
      software.amazon.awssdk.services.sqs.model.Message received, String queueUrl) {
    Map<MessageSystemAttributeName, String> system = received.attributes();
    Map<String, Attribute> attributes = new HashMap<>();
    received.messageAttributes().forEach((name, value) -> attributes.put(name, attribute(value)));
    Message message =
        new Message(
            received.messageId(),
            received.body().getBytes(UTF_8),
            attributes,
            system.get(MessageSystemAttributeName.MESSAGE_GROUP_ID),
            Integer.parseInt(
                system.getOrDefault(MessageSystemAttributeName.APPROXIMATE_RECEIVE_COUNT, "1")));
    Optional<DeadLetter> written = DeadLetter.fromMessage(message);
    if (written.isPresent()) {
      return written.get();
    }
    // A redrive policy moves messages only within one account and region.
    String arn = system.get(MessageSystemAttributeName.DEAD_LETTER_QUEUE_SOURCE_ARN);
    String origin =
        arn == null
            ? ""
            : queueUrl.replaceFirst("[^/]+/?$", "") + arn.substring(arn.lastIndexOf(':') + 1);
    // The receive count carries on from the first queue, and includes this look.
    return new DeadLetter(
        message, REDRIVE, "", 0, message.receiveCount() - 1, sentAt(received), origin, "", "");
  }

  static Instant sentAt(software.amazon.awssdk.services.sqs.model.Message received) {
    return Instant.ofEpochMilli(
        Long.parseLong(
            received.attributes().getOrDefault(MessageSystemAttributeName.SENT_TIMESTAMP, "0")));
  }

  /** Whoever may send to a queue can name any origin, and a request there carries credentials. */
  static boolean isTrusted(String origin, String queueUrl) {
    URI queue = URI.create(queueUrl);
    return AT_AWS.matcher(origin).matches()
        || origin.startsWith(queue.getScheme() + "://" + queue.getRawAuthority() + "/");
  }

  private static Attribute attribute(MessageAttributeValue value) {
    return Attribute.of(
        value.dataType(),
        value.binaryValue() != null
            ? value.binaryValue().asByteArrayUnsafe()
            : Objects.requireNonNullElse(value.stringValue(), "").getBytes(UTF_8));
  }
}
