package dev.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.sluice.Attribute;
import dev.sluice.ConnectedBroker;
import dev.sluice.DeadLetter;
import dev.sluice.Outcome;
import dev.sluice.Outgoing;
import dev.sluice.SqsQueue;
import dev.sluice.Subscriber;
import dev.sluice.cli.SluiceProcess.Exit;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.FaultySqs;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** How a pipeline writes dead letters, and obeys budgets, rates and statuses. */
class DeadLettersIT {
  private static final String TO_FILE = "sink: {type: jsonl, config: {path: dead.jsonl}}";

  @AutoClose private static final EmbeddedSqs SQS = EmbeddedSqs.start();

  private final List<Long> arrivals = new CopyOnWriteArrayList<>();

  /** Answers with the status that a body starts with. */
  @AutoClose
  private final RecordingEndpoint endpoint =
      RecordingEndpoint.start(
          request -> {
            arrivals.add(System.nanoTime());
            return Response.status(Integer.parseInt(request.body().substring(0, 3)));
          });

  @TempDir Path directory;

  @Test
  @Execution(CONCURRENT)
  void statusesAndAttemptsDecideWhatReachesAPrivateFile() throws Exception {
    String queue = SQS.createQueue("statuses");
    SQS.send(queue, List.of("200", "409", "418", "500"));

    Exit exit =
        sluice(
                queue,
                "idle_timeout_secs: 2",
                "statuses: {confirm: [409], reject: [4xx]}",
                TO_FILE + ", max_attempts: 2")
            .run("run", "--output", "json");

    assertThat(exit.status()).as(exit.stderr()).isZero();
    assertThat(JsonMapper.shared().readTree(exit.stdout()).at("/totals/dlq_count").asInt())
        .isEqualTo(2);
    Path file = directory.resolve("dead.jsonl");
    assertThat(Files.readAllLines(file))
        .map(line -> DeadLetter.fromJson(line.getBytes(UTF_8)))
        .extracting(
            DeadLetter::reason, DeadLetter::status, DeadLetter::attempts, DeadLetter::pipeline)
        .containsExactlyInAnyOrder(
            tuple("rejected", 418, 1, "orders"), tuple("exhausted", 500, 2, "orders"));
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(SQS.count(queue)).isZero();
  }

  @Test
  @Execution(CONCURRENT)
  void aFifoMessageWithTenAttributesComesBackWholeWithinTheDeduplicationWindow() throws Exception {
    String queue = SQS.createQueue("trip.fifo");
    String dead = SQS.createQueue("trip-dead.fifo");
    Map<String, Attribute> ten = new HashMap<>();
    IntStream.range(0, 10).forEach(i -> ten.put("a" + i, Attribute.binary(new byte[] {(byte) i})));
    try (ConnectedBroker broker = SQS.broker().connect()) {
      for (String body : List.of("200", "422", "422")) {
        broker.sqsPublisher(queue).publish(Outgoing.of(body).attributes(ten).partitionKey("g"));
      }
      var sluice =
          sluice(
              queue,
              "max_messages: 3",
              "",
              "sink: {type: sqs, config: {queue_url: '" + dead + "'}}");

      assertThat(sluice.run("run").stderr()).contains("dead-lettered 2");
      Exit replay = sluice.run("dlq", "replay", "--from", dead);

      assertThat(replay.status()).as(replay.stderr()).isZero();
      assertThat(SQS.count(dead)).isZero();
      assertThat(SQS.count(queue)).isEqualTo(2);
      try (Subscriber back = broker.subscribe(SqsQueue.of(queue).waitTime(Duration.ZERO))) {
        Subscriber.Pending first = back.next(Duration.ofSeconds(30)).orElseThrow();
        first.settle(Outcome.ack());
        assertThat(first.message().text()).isEqualTo("422");
        assertThat(first.message().attributes()).isEqualTo(ten);
        assertThat(first.message().group()).contains("g");
      }
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskLosesNothing() throws Exception {
    assertStaysWith(
        "full", "sink: {type: jsonl, config: {path: /dev/full}}", "cannot write to /dev/full");
  }

  @Test
  @Execution(CONCURRENT)
  void aDeadLetterQueueThatIsDownLosesNothing() throws Exception {
    try (RecordingEndpoint down =
        RecordingEndpoint.start(request -> FaultySqs.error(503, "ServiceUnavailable"))) {
      assertStaysWith(
          "down",
          "sink: {type: sqs, config: {queue_url: '" + down.url() + "/0/unwell'}}",
          "unwell");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"max_failures_total", "max_failures_per_page"})
  void aSpentBudgetEndsTheRunAndLeavesTheRest(String budget) throws Exception {
    String queue = SQS.createQueue(budget);
    SQS.send(queue, List.of("200", "422", "422", "422"));

    Exit exit = sluice(queue, "max_messages: 4", "", TO_FILE + ", " + budget + ": 1").run("run");

    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.stderr()).contains("their budget of 1");
    assertThat(Files.readAllLines(directory.resolve("dead.jsonl"))).hasSize(1);
    assertThat(SQS.count(queue)).isEqualTo(2);
  }

  @Test
  void aRateLimitSpacesOutRequests() throws Exception {
    String queue = SQS.createQueue("rate");
    SQS.send(queue, Collections.nCopies(16, "200"));

    assertThat(sluice(queue, "max_messages: 16", "rate_limit: 7.5", TO_FILE).run("run").status())
        .isZero();

    assertThat(Duration.ofNanos(arrivals.getLast() - arrivals.getFirst()))
        .isGreaterThan(Duration.ofSeconds(1));
  }

  private void assertStaysWith(String name, String dlq, String complaint) throws Exception {
    String queue = SQS.createQueue(name);
    SQS.send(queue, List.of("200", "422"));

    try (SluiceProcess serve = sluice(queue, "max_messages: 0", "", dlq).start("serve")) {
      serve.awaitStderr(complaint);
      serve.signal("TERM");
      assertThat(serve.awaitExit().stderr())
          .contains("the lease is 60 s")
          .doesNotContain("dead-lettered");
    }

    assertThat(SQS.count(queue)).isEqualTo(2 - endpoint.accepted().size());
  }

  private SluiceProcess.Builder sluice(String queue, String until, String http, String dlq)
      throws IOException {
    return SluiceProcess.in(directory)
        .config(
            """
        name: orders
        source: {type: sqs, config: {queue_url: '%s', %s, wait_time_seconds: 1}}
        sink: {type: http, config: {url: '%s', concurrency: 1, %s}}
        dlq: {%s}
        resilience: {retry: {backoff: none}}
        """
                .formatted(queue, until, endpoint.url(), http, dlq));
  }
}
