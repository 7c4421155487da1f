package dev.sluice.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Attribute;
import dev.sluice.ConnectedBroker;
import dev.sluice.Message;
import dev.sluice.SqsQueue;
import dev.sluice.Summary;
import dev.sluice.testkit.EmbeddedSqs;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

class RelayOnElasticMqTest {
  @AutoClose private static final EmbeddedSqs SQS = EmbeddedSqs.start();
  @AutoClose private final ConnectedBroker broker = SQS.broker().connect();

  @Test
  void everySinkGetsEveryBodyByteForByteAndTheQueueEndsEmpty() {
    String url = SQS.createQueue("bodies");
    List<String> bodies = List.of("plain", "{ \"a\" :\r\n1.0 }", "é 漢 😀 \t", "x".repeat(250_000));
    SQS.send(url, bodies);
    FunctionSink first = new FunctionSink();
    FunctionSink second = new FunctionSink();

    Summary summary =
        broker.relay(SqsQueue.of(url)).to(first).to(second).maxMessages(4).start().await();

    assertThat(summary.succeeded()).isTrue();
    assertThat(first.bodies()).containsExactlyInAnyOrderElementsOf(bodies);
    assertThat(second.bodies()).containsExactlyInAnyOrderElementsOf(bodies);
    assertThat(SQS.count(url)).isZero();
  }

  @Test
  void aSinkThatNeedsAttributesGetsThemWithTheirTypes() throws Exception {
    String url = SQS.createQueue("attributes.fifo");
    Map<String, MessageAttributeValue> attributes =
        Map.of(
            "text",
                MessageAttributeValue.builder().dataType("String.json").stringValue("a\n漢").build(),
            "count", MessageAttributeValue.builder().dataType("Number").stringValue("12").build(),
            "blob",
                MessageAttributeValue.builder()
                    .dataType("Binary")
                    .binaryValue(SdkBytes.fromByteArray(new byte[] {0, -1}))
                    .build());
    SQS.client()
        .sendMessage(
            send ->
                send.queueUrl(url)
                    .messageBody("b")
                    .messageAttributes(attributes)
                    .messageGroupId("g")
                    .messageDeduplicationId("d"));
    FunctionSink sink =
        new FunctionSink() {
          @Override
          public boolean needsAttributes() {
            return true;
          }
        };

    broker.relay(SqsQueue.of(url)).to(sink).maxMessages(1).start().await();

    Message message = sink.records.take().message();
    assertThat(message.partitionKey()).contains("g");
    assertThat(message.receiveCount()).isEqualTo(1);
    assertThat(message.attributes())
        .isEqualTo(
            Map.of(
                "text", Attribute.of("String.json", "a\n漢".getBytes(UTF_8)),
                "count", Attribute.of("Number", "12".getBytes(UTF_8)),
                "blob", Attribute.binary(new byte[] {0, -1})));
  }

  @Test
  void aMissingQueueEndsTheRelayAtOnce() {
    SqsQueue missing = SqsQueue.of(SQS.endpoint() + "/000000000000/missing");

    assertThat(broker.relay(missing).to(new FunctionSink()).start().await().problem())
        .get()
        .asString()
        .contains("missing does not exist");
  }
}
