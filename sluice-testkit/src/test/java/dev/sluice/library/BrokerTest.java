package dev.sluice.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Backoff;
import dev.sluice.ConnectedBroker;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.SluiceException;
import dev.sluice.SqsBroker;
import dev.sluice.SqsPublisher;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import dev.sluice.Summary;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.FaultySqs;
import dev.sluice.testkit.RecordingEndpoint.Response;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;

@ExtendWith(SqsExtension.class)
class BrokerTest {
  @Test
  void aMissingQueueFailsAtOnceByNameOrUrlAndIsNotCreated(TestQueue any, EmbeddedSqs sqs) {
    for (String missing : List.of("missing", sqs.endpoint() + "/000000000000/missing")) {
      assertThatThrownBy(() -> any.broker().consume(SqsQueue.of(missing), message -> Outcome.ack()))
          .isInstanceOfSatisfying(
              SluiceException.Queue.class, e -> assertThat(e.resource()).isEqualTo("missing"))
          .hasMessageContaining("does not exist");
      assertThatThrownBy(() -> any.broker().sqsPublisher(missing))
          .isInstanceOf(SluiceException.Queue.class);
    }
  }

  @Test
  void aDescribedQueueIsCreatedWithItsDeadLetterQueueAndRejectsEndUpThere(TestQueue any)
      throws Exception {
    ConnectedBroker broker = any.broker();
    SqsQueue queue =
        SqsQueue.of("billing.jobs.fifo")
            .createIfMissing()
            .redrive("billing.dead.fifo", 2)
            .waitTime(Duration.ZERO)
            .backoff(new Backoff(Duration.ZERO, Duration.ZERO, 1, 0));
    assertThat(broker.declare(queue)).endsWith("/billing-jobs.fifo");
    AtomicInteger attempts = new AtomicInteger();
    broker.consume(queue, message -> Outcome.reject("attempt " + attempts.incrementAndGet()));
    broker.sqsPublisher("billing.jobs.fifo").publish(Outgoing.of("bad"));

    try (Subscriber dead =
        broker.subscribe(SqsQueue.of("billing.dead.fifo").waitTime(Duration.ZERO))) {
      assertThat(dead.next().orElseThrow().message().text()).isEqualTo("bad");
    }
    assertThat(attempts).hasValue(2);
  }

  @Test
  void closingLetsARunningHandlerFinishAndPublishAndThenRefusesAllUse(TestQueue in, TestQueue out)
      throws Exception {
    ConnectedBroker broker = in.broker();
    SqsPublisher publisher = broker.sqsPublisher(out.url());
    CountDownLatch started = new CountDownLatch(1);
    in.send("body");
    in.consume(
        message -> {
          started.countDown();
          Thread.sleep(300);
          publisher.publish(Outgoing.of(message.body()));
          return Outcome.ack();
        });
    started.await();
    broker.close();

    assertThat(in.size()).isZero();
    assertThat(out.size()).isEqualTo(1);
    assertThatIllegalStateException().isThrownBy(() -> publisher.publish(Outgoing.of("late")));
    assertThatIllegalStateException().isThrownBy(() -> in.consume(message -> Outcome.ack()));
  }

  @Test
  void aUsersOwnClientIsUsedWithoutItsRetriesAndLeftOpen() {
    AtomicInteger failures = new AtomicInteger(2);
    FaultySqs.Faults flaky =
        new FaultySqs.Faults() {
          @Override
          public Optional<Response> call(FaultySqs.Call call) {
            return failures.getAndDecrement() > 0
                ? Optional.of(FaultySqs.error(500, "InternalError"))
                : Optional.empty();
          }
        };
    try (FaultySqs sqs = FaultySqs.start("orders", flaky);
        SqsClient client =
            SqsClient.builder()
                .endpointOverride(sqs.endpoint())
                .region(Region.EU_WEST_1)
                .credentialsProvider(() -> AwsBasicCredentials.create("test", "test"))
                .build()) {
      sqs.send("first", null);
      sqs.send("second", null);
      Summary summary;
      try (ConnectedBroker broker = SqsBroker.create().client(client).connect()) {
        summary =
            broker
                .relay(SqsQueue.of(sqs.queueUrl()))
                .to(new FunctionSink())
                .maxMessages(1)
                .start()
                .await();
      }

      assertThat(summary.stats().sqsRequests()).as("three receives and a delete").isEqualTo(4);
      assertThat(client.receiveMessage(receive -> receive.queueUrl(sqs.queueUrl())).messages())
          .hasSize(1);
    }
  }
}
