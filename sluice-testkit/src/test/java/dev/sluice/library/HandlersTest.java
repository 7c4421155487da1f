package dev.sluice.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.Attribute;
import dev.sluice.Backoff;
import dev.sluice.BatchHandler;
import dev.sluice.Codec;
import dev.sluice.ConnectedBroker;
import dev.sluice.DeadLetter;
import dev.sluice.DeadLetters;
import dev.sluice.Handler;
import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.Relay;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.Fifo;
import dev.sluice.testkit.SqsExtension;
import dev.sluice.testkit.TestQueue;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SqsExtension.class)
class HandlersTest {
  record Order(String id, int quantity) {}

  private static final Codec<Order> ORDERS = Codec.json(Order.class);
  private static final Outcome LATER = Outcome.retryAfter(Duration.ofHours(1));

  private final BlockingQueue<Message> seen = new LinkedBlockingQueue<>();
  private final Handler recording =
      message -> {
        seen.add(message);
        return Outcome.ack();
      };

  @Test
  void aRecordGoesInAsJsonAndComesOutAsARecord(TestQueue queue) throws Exception {
    List<Order> orders = new ArrayList<>();
    Handler handler =
        Handler.of(
            ORDERS,
            (order, message) -> {
              orders.add(order);
              return Outcome.ack();
            });

    assertThat(queue.deliver(Outgoing.of(ORDERS, new Order("a", 2)), handler))
        .isEqualTo(Outcome.ack());
    assertThat(orders).containsExactly(new Order("a", 2));
    assertThat(queue.size()).isZero();
  }

  @Test
  void aRequeueAThrowAnErrorAndANullEachBringTheMessageBack(TestQueue queue) throws Exception {
    queue.send("body");
    queue.consume(
        message ->
            switch (message.receiveCount()) {
              case 1 -> Outcome.requeue();
              case 2 -> throw new IllegalStateException("thrown by the test");
              case 3 -> throw new AssertionError("thrown by the test");
              case 4 -> null;
              case 5 -> Outcome.reject("rejected by the test");
              default -> recording.handle(message);
            });

    assertThat(seen.take().header(Message.RECEIVE_COUNT)).contains("6");
    queue.awaitEmpty();
  }

  @Test
  void aHandlerThatOutlivesTheVisibilityTimeoutIsNotRepeated(TestQueue queue) throws Exception {
    queue.send("slow");
    Relay relay =
        queue
            .broker()
            .consume(
                queue.queue().visibility(Duration.ofSeconds(3)),
                message -> {
                  Thread.sleep(4000);
                  return Outcome.ack();
                });
    queue.awaitEmpty();

    assertThat(relay.stats().received()).isEqualTo(1);
  }

  @Test
  void aDeadlineInterruptsAHungHandlerAndFreesItsSlot(TestQueue queue) throws Exception {
    CountDownLatch interrupted = new CountDownLatch(1);
    queue.send("hangs once");
    queue
        .broker()
        .consume(
            queue.queue().concurrency(1).handlerDeadline(Duration.ofMillis(200)),
            message -> {
              if (message.receiveCount() == 1) {
                try {
                  new CountDownLatch(1).await();
                } finally {
                  interrupted.countDown();
                }
              }
              return recording.handle(message);
            });

    interrupted.await();
    assertThat(seen.take().receiveCount()).isGreaterThan(1);
  }

  @Test
  void aBatchHasOneOutcomeAMessageAndAnUndecodableOneIsRejectedAlone(TestQueue queue)
      throws Exception {
    queue.send(
        "{\"id\":\"ok\",\"quantity\":1}",
        "not json",
        "null",
        "{\"id\":\"later\",\"quantity\":1}",
        "{\"id\":\"ok\",\"quantity\":2,\"extra\":0}");
    BlockingQueue<List<Order>> batches = new LinkedBlockingQueue<>();
    Relay relay =
        queue
            .broker()
            .consumeBatches(
                queue.queue().backoff(Backoff.doubling(Duration.ofHours(1), Duration.ofHours(1))),
                BatchHandler.of(
                    ORDERS,
                    (orders, messages) -> {
                      batches.add(orders);
                      return orders.stream()
                          .map(order -> order.id().equals("ok") ? Outcome.ack() : LATER)
                          .toList();
                    }));

    assertThat(batches.take()).hasSize(3);
    queue.awaitSize(3);
    assertThat(relay.stats().rejected()).isEqualTo(2);
    assertThat(relay.stats().retried()).isEqualTo(1);
  }

  @Test
  void aFifoBatchHoldsOneMessageOfEachGroupAndOrderHoldsUnderRetries(@Fifo TestQueue queue)
      throws Exception {
    IntStream.range(0, 30)
        .forEach(n -> queue.send(Outgoing.of(Integer.toString(n)).partitionKey("g" + n % 3)));
    List<List<Message>> batches = new CopyOnWriteArrayList<>();
    List<Message> done = new CopyOnWriteArrayList<>();
    queue
        .broker()
        .consumeBatches(
            queue.queue(),
            batch -> {
              batches.add(batch);
              if (batches.size() % 4 == 0) {
                return Collections.nCopies(batch.size(), null);
              }
              done.addAll(batch);
              return Collections.nCopies(batch.size(), Outcome.ack());
            });
    queue.awaitEmpty();

    assertThat(batches)
        .allSatisfy(
            batch -> assertThat(batch).extracting(Message::partitionKey).doesNotHaveDuplicates());
    assertThat(done)
        .hasSize(30)
        .filteredOn(message -> message.header(Message.PARTITION_KEY).orElseThrow().equals("g1"))
        .extracting(message -> Integer.valueOf(message.text()))
        .hasSize(10)
        .isSorted();
  }

  @Test
  void malformedMessagesBecomeDeadLettersOneByOneAndTheGoodOnesArrive(TestQueue queue)
      throws Exception {
    IntStream.range(0, 50)
        .forEach(n -> queue.send("{\"id\":\"" + n + "\",\"quantity\":1}", "{broken " + n));
    FunctionSink dead = new FunctionSink();
    queue
        .broker()
        .consume(
            queue.queue().deadLetters(DeadLetters.to(dead).maxAttempts(2)),
            Handler.of(
                ORDERS,
                (order, message) -> {
                  if (order.id().equals("7")) {
                    throw new StackOverflowError("thrown by the test");
                  }
                  return recording.handle(message);
                }));
    queue.awaitEmpty();

    assertThat(seen).hasSize(49);
    assertThat(dead.records.stream().map(record -> DeadLetter.fromJson(record.data())))
        .hasSize(51)
        .allMatch(
            letter -> letter.queueUrl().equals(queue.url()) && letter.sink().equals("handler"))
        .filteredOn(letter -> !letter.reason().equals("rejected"))
        .extracting(DeadLetter::reason, DeadLetter::attempts)
        .containsExactly(tuple("exhausted", 2));
  }

  @Test
  void aHandlerThatKeepsThrowingPausesItsOwnQueueAndNoOther(TestQueue failing, TestQueue other)
      throws Exception {
    AtomicBoolean down = new AtomicBoolean(true);
    Semaphore calls = new Semaphore(0);
    FunctionSink dead = new FunctionSink();
    IntStream.range(0, 20).forEach(n -> failing.send("body " + n));
    failing
        .broker()
        .consume(
            failing.queue().deadLetters(DeadLetters.to(dead).maxAttempts(2)),
            message -> {
              calls.release();
              return down.get() ? null : Outcome.ack();
            });
    calls.acquire(28);

    other.send("unrelated");
    failing.broker().consume(other.queue(), recording);
    other.awaitEmpty();
    down.set(false);
    failing.awaitEmpty();
    assertThat(dead.records).isEmpty();
  }

  @Test
  void headersRouteMessagesThroughMiddleware(TestQueue queue) throws Exception {
    List<String> trail = new ArrayList<>();
    UnaryOperator<Handler> tracing =
        next ->
            message -> {
              trail.add(message.header("type").orElse("none"));
              return next.handle(message);
            };
    Handler router = Handler.byHeader("type", Map.of("created", recording)).wrappedIn(tracing);

    assertThat(queue.deliver(Outgoing.of("a").header("type", "created").partitionKey("k"), router))
        .isEqualTo(Outcome.ack());
    assertThat(queue.deliver(Outgoing.of("b"), router)).isInstanceOf(Outcome.Reject.class);
    assertThat(trail).containsExactly("created", "none");
    assertThat(seen.take().headers())
        .isEqualTo(Map.of("type", "created", "partition-key", "k", "sqs-receive-count", "1"));
  }

  @Test
  void anyBytesRoundTripAndTheMarkerIsHidden(TestQueue queue) throws Exception {
    queue.consume(recording);
    for (byte[] body :
        List.of(
            new byte[] {0, -1, -128},
            "nul\0".getBytes(UTF_8),
            "\uFFFF".getBytes(UTF_8),
            "é\uFFFD😀".getBytes(UTF_8))) {
      queue.send(Outgoing.of(body).attributes(Map.of("blob", Attribute.binary(body))));

      Message message = seen.take();
      assertThat(message.body()).isEqualTo(body);
      assertThat(message.attributes()).isEqualTo(Map.of("blob", Attribute.binary(body)));
    }
  }

  @Test
  void binaryBodiesAreOnTheWireAsRuststreamPutsThem(TestQueue queue, EmbeddedSqs sqs) {
    queue.send(Outgoing.of(new byte[] {0, -1}));

    var wire =
        sqs.client()
            .receiveMessage(receive -> receive.queueUrl(queue.url()).messageAttributeNames("All"))
            .messages()
            .getFirst();
    assertThat(wire.body()).isEqualTo("AP8=");
    assertThat(wire.messageAttributes().get("ruststream-payload-encoding").stringValue())
        .isEqualTo("base64");
  }

  @Test
  void oneBrokerServesManyQueuesAndReportsEachToTheRegistry(
      TestQueue first, TestQueue second, EmbeddedSqs sqs) throws Exception {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    try (ConnectedBroker broker = sqs.broker().metrics(registry).connect()) {
      broker.consume(first.queue(), recording);
      broker.consume(second.queue(), recording);
      broker
          .sqsPublisher(first.url())
          .publishAll(List.of(Outgoing.of("a"), Outgoing.of("b"), Outgoing.of("")));
      broker.sqsPublisher(second.url()).publish(Outgoing.of("c"));
      first.awaitEmpty();
      second.awaitEmpty();
    }

    String name = first.queue().name();
    assertThat(registry.get("sluice.messages.deleted").tag("queue", name).counter().count())
        .isEqualTo(2);
    assertThat(
            registry
                .get("sluice.delivery.time")
                .tag("queue", second.queue().name())
                .timer()
                .count())
        .isEqualTo(1);
    assertThat(registry.get("sluice.messages.published").tag("destination", name).counter().count())
        .isEqualTo(2);
    assertThat(registry.get("sluice.publish.failures").tag("destination", name).counter().count())
        .isEqualTo(1);
  }
}
