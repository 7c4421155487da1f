package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.ConnectedBroker;
import dev.sluice.Message;
import dev.sluice.Outgoing;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import dev.sluice.cli.SluiceProcess.Exit;
import dev.sluice.testkit.Fifo;
import dev.sluice.testkit.Moto;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SqsExtension.class)
class AwsSinksIT {
  @TempDir private Path directory;

  private Exit run(TestQueue source, String sourceKeys, String sink) throws Exception {
    return SluiceProcess.in(directory)
        .config(
            "source: { type: sqs, config: { queue_url: '%s', %s } }\nsink: %s"
                .formatted(source.url(), sourceKeys, sink))
        .run("run");
  }

  private static String sqsSink(String url) {
    return "{ type: sqs, config: { queue_url: '%s' } }".formatted(url);
  }

  private static Message take(ConnectedBroker broker, SqsQueue queue) throws InterruptedException {
    try (Subscriber subscriber = broker.subscribe(queue.waitTime(Duration.ZERO))) {
      Subscriber.Pending pending = subscriber.next().orElseThrow();
      pending.ack();
      return pending.message();
    }
  }

  @Test
  void aQueueGetsTheBodyAsItWasWhileStdoutGetsItAsJson(@Fifo TestQueue from, @Fifo TestQueue to)
      throws Exception {
    from.send(Outgoing.of("plain text").partitionKey("g").header("type", "note"));

    Exit exit = run(from, "max_messages: 1", "[" + sqsSink(to.url()) + ", stdout]");

    assertThat(exit.stdout()).as(exit.stderr()).isEqualTo("\"plain text\"\n");
    Message message = take(to.broker(), to.queue());
    assertThat(message.text()).isEqualTo("plain text");
    assertThat(message.headers()).containsEntry("partition-key", "g").containsEntry("type", "note");
    assertThat(from.size()).isZero();
  }

  @Test
  void anUnwrappedNotificationFansOutThroughATopicOnAnotherServer(TestQueue from) throws Exception {
    String topic = UUID.randomUUID().toString();
    try (ConnectedBroker moto = Moto.broker().connect()) {
      List<SqsQueue> queues = List.of(SqsQueue.of(topic + "-a"), SqsQueue.of(topic + "-b"));
      queues.forEach(queue -> moto.subscribeQueueToTopic(queue.createIfMissing(), topic));
      from.send(
          """
          {"Type":"Notification","TopicArn":"arn","Message":"inner",
           "MessageAttributes":{"type":{"Type":"String","Value":"note"}}}""");
      String sink = "{ type: sns, config: { topic: %s, endpoint_url: '%s' } }";

      Exit mistyped = run(from, "max_messages: 1", sink.formatted("x" + topic, Moto.url()));
      assertThat(mistyped.status()).isEqualTo(1);
      assertThat(mistyped.stderr()).hasLineCount(1).contains("topic x" + topic + " does not exist");

      assertThat(
              run(from, "max_messages: 1, unwrap: sns", sink.formatted(topic, Moto.url())).status())
          .isZero();
      for (SqsQueue queue : queues) {
        Message message = take(moto, queue);
        assertThat(message.text()).isEqualTo("inner");
        assertThat(message.headers()).containsEntry("type", "note");
      }
    }
  }

  @Test
  void aMissingTargetOrALoopTakesNoMessage(TestQueue from) throws Exception {
    from.send("body");

    Exit missing = run(from, "max_messages: 1", sqsSink(from.url() + "-missing"));
    assertThat(missing.status()).isEqualTo(1);
    assertThat(missing.stderr()).hasLineCount(1).contains("-missing does not exist");
    Exit loop = run(from, "max_messages: 1", sqsSink(from.url()));
    assertThat(loop.status()).isEqualTo(2);
    assertThat(loop.stderr()).contains("the source's own queue");
    assertThat(take(from.broker(), from.queue()).receiveCount()).isEqualTo(1);
  }
}
