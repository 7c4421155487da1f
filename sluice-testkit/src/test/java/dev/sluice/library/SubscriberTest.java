package dev.sluice.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.ConnectedBroker;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.SluiceException;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import dev.sluice.Subscriber.Pending;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.FaultySqs;
import dev.sluice.testkit.Fifo;
import dev.sluice.testkit.RecordingEndpoint.Response;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SqsExtension.class)
class SubscriberTest {
  @Test
  void theFirstOutcomeCountsAndClosingReleasesTheRest(TestQueue queue, EmbeddedSqs sqs)
      throws Exception {
    queue.send("a", "b", "c", "d", "e");
    Pending unsettled;
    try (Subscriber subscriber = queue.broker().subscribe(queue.queue().concurrency(3))) {
      Pending first = subscriber.next().orElseThrow();
      assertThat(first.ack()).isTrue();
      assertThat(first.settle(Outcome.requeue())).isFalse();
      unsettled = subscriber.next().orElseThrow();
    }

    assertThat(unsettled.ack()).isFalse();
    assertThat(queue.size()).isEqualTo(4);
    assertThat(sqs.hidden(queue.url())).isZero();
  }

  @Test
  void aFifoGroupYieldsNothingMoreUntilItsHeadIsSettled(@Fifo TestQueue queue) throws Exception {
    queue.send(Outgoing.of("a1").partitionKey("a"));
    queue.send(Outgoing.of("a2").partitionKey("a"));
    try (Subscriber subscriber = queue.broker().subscribe(queue.queue())) {
      Pending head = subscriber.next().orElseThrow();
      queue.send(Outgoing.of("b1").partitionKey("b"));
      assertThat(subscriber.next().orElseThrow().message().text()).isEqualTo("b1");
      head.ack();
      assertThat(subscriber.next().orElseThrow().message().text()).isEqualTo("a2");
    }
  }

  @Test
  void aMessageThatWasTakenCanStillBeSettledWhileTheBrokerCloses(TestQueue queue) throws Exception {
    queue.send("taken", "untaken");
    Subscriber subscriber = queue.broker().subscribe(queue.queue());
    Pending taken = subscriber.next().orElseThrow();
    Thread closing = Thread.startVirtualThread(queue.broker()::close);
    for (Optional<Pending> other = subscriber.next();
        other.isPresent();
        other = subscriber.next()) {
      other.get().settle(Outcome.requeue());
    }

    assertThat(taken.ack()).isTrue();
    closing.join();
    assertThat(queue.size()).isEqualTo(1);
  }

  @Test
  void closingTheBrokerEndsAWaitForTheNextMessage(TestQueue queue) throws Exception {
    Subscriber subscriber = queue.broker().subscribe(queue.queue());
    assertThat(subscriber.next(Duration.ofMillis(1))).isEmpty();
    FutureTask<Optional<Pending>> waiting = new FutureTask<>(subscriber::next);
    Thread.startVirtualThread(waiting);

    queue.broker().close();
    assertThat(waiting.get()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"PT0S, 0", "PT0.001S, 1", "PT1.003S, 2", "PT90S, 90", "PT100H, 43169"})
  void retryAfterIsTheVisibilityTimeoutRoundedUpAndClamped(Duration delay, int seconds)
      throws Exception {
    try (FaultySqs sqs = FaultySqs.start("orders", new FaultySqs.Faults() {});
        ConnectedBroker broker = sqs.broker().connect()) {
      sqs.send("body", null);
      try (Subscriber subscriber =
          broker.subscribe(SqsQueue.of(sqs.queueUrl()).waitTime(Duration.ZERO))) {
        subscriber.next().orElseThrow().settle(Outcome.retryAfter(delay));
      }

      int sent =
          sqs.calls("ChangeMessageVisibilityBatch")
              .getFirst()
              .at("/Entries/0/VisibilityTimeout")
              .asInt();
      assertThat(sent).isBetween(seconds > 1000 ? seconds - 60 : seconds, seconds);
    }
  }

  @Test
  void aQueueThatCannotBeReadIsAFailureAndNotSilence() throws Exception {
    FaultySqs.Faults denied =
        new FaultySqs.Faults() {
          @Override
          public Optional<Response> call(FaultySqs.Call call) {
            return Optional.of(FaultySqs.error(403, "AccessDenied"));
          }
        };
    try (FaultySqs sqs = FaultySqs.start("orders", denied);
        ConnectedBroker broker = sqs.broker().connect()) {
      Subscriber subscriber = broker.subscribe(SqsQueue.of(sqs.queueUrl()));

      assertThatThrownBy(subscriber::next)
          .isInstanceOf(SluiceException.Receive.class)
          .hasMessageContaining("grant sqs:ReceiveMessage");
      assertThatThrownBy(broker::awaitShutdown).isInstanceOf(SluiceException.Receive.class);
    }
  }
}
