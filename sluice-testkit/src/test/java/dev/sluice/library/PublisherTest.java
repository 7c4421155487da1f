package dev.sluice.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.ConnectedBroker;
import dev.sluice.Fault;
import dev.sluice.Outgoing;
import dev.sluice.PublishResult;
import dev.sluice.PublishResult.Failed;
import dev.sluice.PublishResult.Published;
import dev.sluice.SluiceException;
import dev.sluice.SqsPublisher;
import dev.sluice.testkit.FaultySqs;
import dev.sluice.testkit.FaultySqs.Call;
import dev.sluice.testkit.FaultySqs.Faults;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PublisherTest {
  private static final String SEND = "SendMessageBatch";
  private static final Faults NONE = new Faults() {};

  @AutoClose private FaultySqs sqs;
  @AutoClose private ConnectedBroker broker;

  private SqsPublisher publisher(String name, Faults faults) {
    sqs = FaultySqs.start(name, faults);
    broker = sqs.broker().connect();
    return broker.sqsPublisher(sqs.queueUrl());
  }

  /** Fails an entry with the code that the function gives for its body, unless that is null. */
  private static Faults entries(Function<String, String> code) {
    return new Faults() {
      @Override
      public Optional<String> entry(Call call, String body) {
        return Optional.ofNullable(code.apply(body));
      }
    };
  }

  private static List<Outgoing> messages(String... bodies) {
    return Stream.of(bodies).map(Outgoing::of).toList();
  }

  private static List<Fault> faults(List<PublishResult> results) {
    return results.stream()
        .map(result -> result instanceof Failed failed ? failed.failure().fault() : null)
        .toList();
  }

  private List<List<String>> sentField(String field) {
    return sqs.calls(SEND).stream()
        .map(
            call ->
                call.path("Entries")
                    .valueStream()
                    .map(entry -> entry.path(field).asString(""))
                    .toList())
        .toList();
  }

  private static <T> List<T> together(List<Callable<T>> tasks) throws Exception {
    List<T> results = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<T> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }
    }
    return results;
  }

  @Test
  void concurrentPublishesShareBatchesAndEachCallerGetsItsOwnId() throws Exception {
    SqsPublisher publisher = publisher("orders", NONE);
    List<String> ids =
        together(
            IntStream.range(0, 500)
                .<Callable<String>>mapToObj(n -> () -> publisher.publish(Outgoing.of("body " + n)))
                .toList());

    Map<String, String> stored = sqs.bodies();
    assertThat(IntStream.range(0, 500)).allMatch(n -> stored.get(ids.get(n)).equals("body " + n));
    assertThat(sqs.calls(SEND)).hasSizeLessThan(250);
  }

  @Test
  void batchesAreCutByBytesAndWhatCannotFitIsRefusedAlone() {
    String large = "x".repeat(400_000);
    Outgoing crowded = Outgoing.of("crowded");
    for (int n = 0; n < 11; n++) {
      crowded = crowded.header("h" + n, "v");
    }
    List<Outgoing> messages = new ArrayList<>(messages(large, large, large.repeat(3), large, ""));
    messages.add(crowded);

    assertThat(faults(publisher("orders", NONE).publishAll(messages)))
        .containsExactly(null, null, Fault.REFUSED, null, Fault.REFUSED, Fault.REFUSED);
    assertThat(sentField("Id")).extracting(List::size).containsExactlyInAnyOrder(2, 1);
  }

  @Test
  void onlyFailedEntriesAreResentAndARefusedOneIsNot() {
    AtomicBoolean failed = new AtomicBoolean();
    Faults faults =
        entries(
            body ->
                switch (body) {
                  case "flaky" -> failed.getAndSet(true) ? null : "InternalError";
                  case "bad" -> "InvalidParameterValue";
                  case "throttled" -> "ThrottlingException";
                  default -> null;
                });
    List<PublishResult> results =
        publisher("orders", faults)
            .withAttempts(3)
            .publishAll(messages("good", "flaky", "bad", "throttled"));

    assertThat(faults(results)).containsExactly(null, null, Fault.REFUSED, Fault.THROTTLED);
    assertThat(sentField("MessageBody"))
        .containsExactly(
            List.of("good", "flaky", "bad", "throttled"),
            List.of("flaky", "throttled"),
            List.of("throttled"));
  }

  @Test
  void anEntryThatFailsTheWholeCallIsSingledOut() {
    Faults faults =
        new Faults() {
          @Override
          public Optional<Response> call(Call call) {
            return Optional.of(FaultySqs.error(400, "InvalidParameterValue"))
                .filter(error -> call.request().toString().contains("culprit"));
          }
        };

    assertThat(faults(publisher("orders", faults).publishAll(messages("a", "culprit", "b"))))
        .containsExactly(null, Fault.REFUSED, null);
    assertThat(sqs.bodies().values()).containsExactly("a", "b");
  }

  @Test
  void aDeniedPublishIsNotRetriedAndNamesTheQueueAndThePermission() {
    Faults denied =
        new Faults() {
          @Override
          public Optional<Response> call(Call call) {
            return Optional.of(FaultySqs.error(403, "AccessDenied"));
          }
        };
    SqsPublisher publisher = publisher("orders", denied);

    assertThatThrownBy(() -> publisher.publish(Outgoing.of("a")))
        .isInstanceOfSatisfying(
            SluiceException.Publish.class, e -> assertThat(e.resource()).isEqualTo("orders"))
        .hasMessageContaining("grant sqs:SendMessage");
    assertThat(sqs.calls(SEND)).hasSize(1);
  }

  @Test
  void eachFifoPublishHasItsOwnDeduplicationIdAndKeepsItOnAResend() {
    AtomicBoolean lost = new AtomicBoolean();
    Faults faults =
        new Faults() {
          @Override
          public boolean losesReply(Call call) {
            return call.action().equals(SEND) && !lost.getAndSet(true);
          }
        };
    publisher("orders.fifo", faults).publishAll(messages("same", "same"));

    List<List<String>> ids = sentField("MessageDeduplicationId");
    assertThat(ids).hasSize(2);
    assertThat(ids.getFirst()).doesNotHaveDuplicates().isEqualTo(ids.getLast());
    assertThat(sentField("MessageGroupId").getFirst()).containsOnly("default");
  }

  @Test
  void orderWithinAKeyHoldsWhileEntriesFail() throws Exception {
    SplittableRandom random = new SplittableRandom(3);
    SqsPublisher publisher =
        publisher("orders.fifo", entries(body -> random.nextInt(5) == 0 ? "InternalError" : null))
            .withAttempts(20);
    List<Callable<List<PublishResult>>> keys = new ArrayList<>();
    for (int key = 0; key < 12; key++) {
      String name = "k" + key + "-";
      keys.add(
          () ->
              publisher.publishAll(
                  IntStream.range(10, 20)
                      .mapToObj(n -> Outgoing.of(name + n).partitionKey(name))
                      .toList()));
    }

    assertThat(together(keys))
        .allSatisfy(results -> assertThat(results).allMatch(Published.class::isInstance));
    assertThat(IntStream.range(0, 12))
        .allSatisfy(
            key ->
                assertThat(List.copyOf(sqs.bodies().values()))
                    .filteredOn(body -> body.startsWith("k" + key + "-"))
                    .hasSize(10)
                    .isSorted());
  }

  @Test
  void nothingOvertakesAFifoMessageThatRunsOutOfAttempts() {
    SqsPublisher publisher =
        publisher("orders.fifo", entries(body -> body.equals("a2") ? "InternalError" : null));
    List<Outgoing> messages =
        Stream.of("a1", "a2", "b1", "a3")
            .map(body -> Outgoing.of(body).partitionKey(body.substring(0, 1)))
            .toList();

    assertThat(faults(publisher.withAttempts(2).publishAll(messages)))
        .containsExactly(null, Fault.TRANSIENT, null, Fault.TRANSIENT);
    assertThat(sqs.bodies().values()).containsExactly("a1", "b1");
  }

  @Test
  void aPublishWhoseCallerWasInterruptedIsNotResent() throws Exception {
    SqsPublisher publisher =
        publisher("orders", entries(body -> "InternalError")).withAttempts(1000);
    Thread caller = Thread.startVirtualThread(() -> publisher.publishAll(messages("a")));
    sqs.await(server -> !server.calls(SEND).isEmpty());
    caller.interrupt();
    caller.join();
    broker.close();

    assertThat(sqs.calls(SEND)).hasSizeLessThan(10);
  }

  @Test
  void aStandardQueueGetsTheKeyAsAnAttributeAndNoFifoField() {
    publisher("orders", NONE)
        .publish(Outgoing.of("a").header("partition-key", "k").deduplicationId("d"));

    JsonNode entry = sqs.calls(SEND).getFirst().at("/Entries/0");
    assertThat(entry.propertyNames())
        .containsExactlyInAnyOrder("Id", "MessageBody", "MessageAttributes");
    assertThat(entry.at("/MessageAttributes/partition-key/StringValue").asString()).isEqualTo("k");
  }
}
