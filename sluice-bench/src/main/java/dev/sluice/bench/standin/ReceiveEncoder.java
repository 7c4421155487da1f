package dev.sluice.bench.standin;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Writes the reply to a receive by hand, since a JSON writer would escape every body anew. */
public final class ReceiveEncoder {
  private static final int ENVELOPE_BYTES = 1024;

  private final Conditions conditions;
  private final Bodies bodies;

  public ReceiveEncoder(Conditions conditions, Bodies bodies) {
    this.conditions = conditions;
    this.bodies = bodies;
  }

  public ByteBuf encode(List<Receipt> receipts, Set<String> attributeNames) {
    int escapedBodyBytes = conditions.bodyBytes() * 5 / 4;
    ByteBuf out =
        ByteBufAllocator.DEFAULT.directBuffer(
            receipts.size() * (escapedBodyBytes + ENVELOPE_BYTES) + 2);
    String opening = "{\"Messages\":[";
    for (Receipt receipt : receipts) {
      out.writeCharSequence(opening, US_ASCII);
      writeMessage(receipt, attributeNames, out);
      opening = ",";
    }
    // SQS leaves an empty list out altogether.
    out.writeCharSequence(receipts.isEmpty() ? "{}" : "]}", US_ASCII);
    return out;
  }

  private void writeMessage(Receipt receipt, Set<String> attributeNames, ByteBuf out) {
    int sequence = receipt.sequence();
    String id = MessageIds.of(sequence);
    String upToBody =
        "{\"MessageId\":\""
            + id
            + "\",\"ReceiptHandle\":\""
            + receipt.handle()
            + "\",\"MD5OfBody\":\""
            + bodies.md5(sequence)
            + "\","
            + attributes(receipt, id, attributeNames)
            + "\"Body\":\"";
    out.writeBytes(upToBody.getBytes(US_ASCII));
    bodies.writeEscaped(sequence, out);
    out.writeByte('"').writeByte('}');
  }

  private String attributes(Receipt receipt, String id, Set<String> names) {
    if (names.isEmpty()) {
      return "";
    }
    var attributes =
        new Attributes(names, new StringJoiner(",", "\"Attributes\":{", "},").setEmptyValue(""));
    String now = Long.toString(System.currentTimeMillis());
    attributes.offer("SenderId", "AIDAIENQZJOLO23YVJ4VO");
    attributes.offer("SentTimestamp", now);
    attributes.offer("ApproximateFirstReceiveTimestamp", now);
    attributes.offer("ApproximateReceiveCount", Integer.toString(receipt.receiveCount()));
    if (conditions.hasFifoQueue()) {
      attributes.offer("MessageGroupId", "group-" + receipt.sequence() % conditions.fifoGroups());
      attributes.offer("MessageDeduplicationId", id);
      // Twenty digits, like the real ones, which do not fit a long.
      attributes.offer("SequenceNumber", "18" + (800_000_000_000_000_000L + receipt.sequence()));
    }
    return attributes.json().toString();
  }

  private record Attributes(Set<String> requested, StringJoiner json) {
    void offer(String name, String value) {
      if (requested.contains("All") || requested.contains(name)) {
        json.add("\"" + name + "\":\"" + value + "\"");
      }
    }
  }
}
