package dev.sluice.sinks.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Attribute;
import dev.sluice.Decoder;
import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import dev.sluice.Subscriber;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.Fifo;
import dev.sluice.testkit.SinkContract;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SqsExtension.class)
class SqsSinkTest implements SinkContract {
  private EmbeddedSqs sqs;
  private TestQueue any;
  private String target;

  @BeforeEach
  void createTarget(EmbeddedSqs server, TestQueue queue) {
    sqs = server;
    any = queue;
    target = server.createQueue(queue.queue().name() + "-target");
  }

  @Override
  public Sink sink() {
    return SqsSink.to(any.broker(), target);
  }

  @Override
  public List<String> arrived() {
    List<String> bodies = new ArrayList<>();
    while (sqs.count(target) > bodies.size()) {
      sqs.client()
          .receiveMessage(receive -> receive.queueUrl(target).maxNumberOfMessages(10))
          .messages()
          .forEach(message -> bodies.add(message.body()));
    }
    return bodies;
  }

  @Override
  public void breakDestination() {
    sqs.client().deleteQueue(delete -> delete.queueUrl(target));
  }

  private static SinkRecord record(String id, String body) {
    Message message = Message.of(id, body);
    return new SinkRecord(id, message.body(), message);
  }

  @Test
  void aRelayKeepsBodyAttributesGroupAndOrder(@Fifo TestQueue from, @Fifo TestQueue to)
      throws Exception {
    Map<String, Attribute> attributes =
        Map.of("blob", Attribute.binary(new byte[] {0, -1}), "text", Attribute.string("a\n漢"));
    List<byte[]> bodies = List.of(new byte[] {'h', 'i'}, new byte[] {'h', 'i'}, new byte[] {0, -1});
    bodies.forEach(body -> from.send(Outgoing.of(body).partitionKey("g").attributes(attributes)));

    from.broker()
        .relay(from.queue())
        .decoder(Decoder.json())
        .to(SqsSink.to(from.broker(), to.url()))
        .maxMessages(3)
        .start()
        .await();

    try (Subscriber subscriber = to.broker().subscribe(to.queue())) {
      for (byte[] body : bodies) {
        Subscriber.Pending pending = subscriber.next().orElseThrow();
        assertThat(pending.message().body()).isEqualTo(body);
        assertThat(pending.message().attributes()).isEqualTo(attributes);
        assertThat(pending.message().partitionKey()).contains("g");
        pending.ack();
      }
    }
  }

  @Test
  void aRedeliveryIsSuppressedAndAnEqualBodyIsNot(@Fifo TestQueue to) throws Exception {
    Sink sink = SqsSink.to(to.broker(), to.url());
    sink.write(List.of(record("first", "same"), record("second", "same")));
    sink.write(List.of(record("first", "same")));

    assertThat(to.size()).isEqualTo(2);
  }

  @Test
  void whatTheQueueCannotHoldIsRejectedAlone() throws Exception {
    List<Outcome> outcomes =
        sink().write(List.of(record("a", "small"), record("b", "x".repeat((1 << 20) + 1))));

    assertThat(outcomes.getFirst()).isEqualTo(Outcome.ack());
    assertThat(((Outcome.Reject) outcomes.getLast()).reason()).contains("1048577 bytes");
    assertThat(arrived()).containsExactly("small");
  }
}
