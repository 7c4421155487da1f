package dev.sluice.sinks.sns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.ConnectedBroker;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SluiceException;
import dev.sluice.SqsQueue;
import dev.sluice.testkit.Moto;
import dev.sluice.testkit.SinkContract;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;

class SnsSinkTest implements SinkContract {
  private final String name = UUID.randomUUID().toString();
  private ConnectedBroker broker;
  private String queue;

  @BeforeEach
  void subscribeAQueue() {
    broker = Moto.broker().connect();
    queue = broker.declare(SqsQueue.of(name).createIfMissing());
    broker.subscribeQueueToTopic(SqsQueue.of(name), name);
  }

  @AfterEach
  void disconnect() {
    if (broker != null) {
      broker.close();
    }
  }

  @Override
  public Sink sink() {
    return SnsSink.to(broker, name);
  }

  @Override
  public List<String> arrived() {
    List<String> bodies = new ArrayList<>();
    try (SqsClient sqs =
        SqsClient.builder().endpointOverride(Moto.url()).region(Region.US_EAST_1).build()) {
      List<Message> batch;
      do {
        batch =
            sqs.receiveMessage(
                    receive ->
                        receive.queueUrl(queue).maxNumberOfMessages(10).visibilityTimeout(600))
                .messages();
        batch.forEach(message -> bodies.add(message.body()));
      } while (!batch.isEmpty());
    }
    return bodies;
  }

  @Override
  public void breakDestination() {
    try (SnsClient sns =
        SnsClient.builder().endpointOverride(Moto.url()).region(Region.US_EAST_1).build()) {
      sns.deleteTopic(delete -> delete.topicArn(broker.findTopic(name)));
    }
  }

  @Test
  void aMistypedTopicIsAnErrorAndIsNotCreated() {
    for (String mistyped : List.of(name + "x", name + "x", broker.findTopic(name) + "x")) {
      assertThatThrownBy(() -> SnsSink.to(broker, mistyped))
          .isInstanceOf(SluiceException.Topic.class)
          .hasMessageContaining("does not exist");
    }
  }

  @Test
  void batchesAreSplitToFitTheTopicAndWhatItCannotHoldIsRejectedAlone() throws Exception {
    String large = "x".repeat(200_000);
    List<Outcome> outcomes =
        SinkContract.write(sink(), List.of(large + 1, large + large, large + 2));

    assertThat(outcomes).map(Outcome.Ack.class::isInstance).containsExactly(true, false, true);
    assertThat(outcomes.get(1)).isInstanceOf(Outcome.Reject.class);
    assertThat(arrived()).containsExactlyInAnyOrder(large + 1, large + 2);
  }
}
