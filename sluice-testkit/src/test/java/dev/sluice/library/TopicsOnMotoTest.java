package dev.sluice.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.POLICY;
import static software.amazon.awssdk.services.sqs.model.QueueAttributeName.QUEUE_ARN;

import dev.sluice.Attribute;
import dev.sluice.ConnectedBroker;
import dev.sluice.Message;
import dev.sluice.Outgoing;
import dev.sluice.PublishResult;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import dev.sluice.testkit.Moto;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

class TopicsOnMotoTest {
  @AutoClose private final ConnectedBroker broker = Moto.broker().connect();

  @AutoClose
  private final SqsClient sqs =
      SqsClient.builder().endpointOverride(Moto.url()).region(Region.US_EAST_1).build();

  @AutoClose
  private final SnsClient sns =
      SnsClient.builder().endpointOverride(Moto.url()).region(Region.US_EAST_1).build();

  private final String topic = UUID.randomUUID().toString();

  private SqsQueue queue(String suffix) {
    return SqsQueue.of(topic + suffix).createIfMissing().waitTime(Duration.ZERO);
  }

  private String attribute(SqsQueue queue, QueueAttributeName name) {
    return sqs.getQueueAttributes(get -> get.queueUrl(broker.declare(queue)).attributeNames(name))
        .attributes()
        .get(name);
  }

  private List<Message> take(SqsQueue queue, int count) throws InterruptedException {
    List<Message> messages = new ArrayList<>();
    try (Subscriber subscriber = broker.subscribe(queue)) {
      while (messages.size() < count) {
        Subscriber.Pending pending = subscriber.next().orElseThrow();
        messages.add(pending.message());
        pending.ack();
      }
    }
    return messages;
  }

  @Test
  void aTopicFansOutToTwoQueuesRaw() throws Exception {
    List<SqsQueue> queues = List.of(queue("-a"), queue("-b"));
    queues.forEach(queue -> broker.subscribeQueueToTopic(queue, topic));
    byte[] body = {0, -1, 7};
    try (ConnectedBroker own = SqsBroker.create().client(sns).connect()) {
      own.snsPublisher(topic)
          .publish(Outgoing.of(body).header("type", "created").partitionKey("k"));
    }

    for (SqsQueue queue : queues) {
      Message message = take(queue, 1).getFirst();
      assertThat(message.body()).isEqualTo(body);
      assertThat(message.header("type")).contains("created");
      assertThat(message.partitionKey()).contains("k");
    }
  }

  @Test
  void aFifoTopicKeepsEachKeysOrderAndEqualBodies() throws Exception {
    SqsQueue queue = queue(".fifo");
    broker.subscribeQueueToTopic(queue, topic + ".fifo");
    List<Outgoing> messages =
        IntStream.range(0, 24)
            .mapToObj(n -> Outgoing.of("" + n / 4).partitionKey("k" + n % 2))
            .toList();

    assertThat(broker.snsPublisher(topic + ".fifo").publishAll(messages))
        .allMatch(PublishResult.Published.class::isInstance);
    assertThat(take(queue, 24))
        .filteredOn(message -> message.partitionKey().orElseThrow().equals("k1"))
        .extracting(Message::text)
        .hasSize(12)
        .isSorted();
  }

  @Test
  void subscribingAddsOneStatementATopicAndCanBeRepeated() {
    SqsQueue queue = queue("");
    List.of(topic, topic + "-other", topic)
        .forEach(name -> broker.subscribeQueueToTopic(queue, name));

    assertThat(attribute(queue, POLICY))
        .containsOnlyOnce(broker.findTopic(topic) + '"')
        .containsOnlyOnce(topic + "-other");
    assertThat(
            sns.listSubscriptionsByTopic(list -> list.topicArn(broker.findTopic(topic)))
                .subscriptions())
        .hasSize(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> broker.subscribeQueueToTopic(queue(".fifo"), topic));
  }

  @Test
  void anEnvelopeIsUnwrappedAndSubscribingAgainMakesDeliveryRaw() throws Exception {
    SqsQueue queue = queue("");
    String arn = sns.createTopic(create -> create.name(topic)).topicArn();
    sns.subscribe(
        subscribe -> subscribe.topicArn(arn).protocol("sqs").endpoint(attribute(queue, QUEUE_ARN)));
    Map<String, Attribute> attributes =
        Map.of("text", Attribute.string("é"), "blob", Attribute.binary(new byte[] {0, -1}));
    Outgoing message = Outgoing.of("{ \"a\": 1.0 }").attributes(attributes);

    broker.snsPublisher(arn).publish(message);
    Message unwrapped = take(queue.unwrapSns(), 1).getFirst();
    assertThat(unwrapped.body()).isEqualTo(message.body());
    assertThat(unwrapped.attributes()).isEqualTo(attributes);

    // No binary attribute this time, as moto cannot deliver one raw.
    broker.subscribeQueueToTopic(queue, arn);
    broker.snsPublisher(arn).publish(Outgoing.of(message.body()));
    assertThat(take(queue, 1).getFirst().body()).isEqualTo(message.body());
  }
}
