package dev.sluice.sinks.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Attribute;
import dev.sluice.ConnectedBroker;
import dev.sluice.Decoder;
import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import dev.sluice.Subscriber;
import dev.sluice.Summary;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.FaultySqs;
import dev.sluice.testkit.Fifo;
import dev.sluice.testkit.SinkContract;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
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
  void onlyTheEntriesThatFailAreResentAndOnlyTheRestAreDeleted(TestQueue from) throws Exception {
    AtomicBoolean failed = new AtomicBoolean();
    FaultySqs.Faults faults =
        new FaultySqs.Faults() {
          @Override
          public Optional<String> entry(FaultySqs.Call call, String body) {
            boolean fails = body.equals("7") || (body.equals("3") && !failed.getAndSet(true));
            return fails ? Optional.of("InternalError") : Optional.empty();
          }
        };
    from.send(IntStream.range(0, 10).mapToObj(Integer::toString).toArray(String[]::new));
    try (FaultySqs to = FaultySqs.start("target", faults);
        ConnectedBroker broker = to.broker().connect()) {
      Summary summary =
          from.broker()
              .relay(from.queue())
              .to(SqsSink.to(broker, to.queueUrl()))
              .maxMessages(10)
              .start()
              .await();

      assertThat(summary.stats().delivered()).isEqualTo(9);
      assertThat(to.bodies().values()).hasSize(9).doesNotHaveDuplicates().doesNotContain("7");
      assertThat(from.size()).isEqualTo(1);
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
