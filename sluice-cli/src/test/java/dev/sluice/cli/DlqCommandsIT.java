package dev.sluice.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.sluice.ConnectedBroker;
import dev.sluice.DeadLetter;
import dev.sluice.SqsQueue;
import dev.sluice.cli.SluiceProcess.Exit;
import dev.sluice.cli.dlq.Letters;
import dev.sluice.testkit.EmbeddedSqs;
import dev.sluice.testkit.RecordingEndpoint;
import dev.sluice.testkit.RecordingEndpoint.Response;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The dlq commands, on files and on queues. */
class DlqCommandsIT {
  @AutoClose private static final EmbeddedSqs SQS = EmbeddedSqs.start();

  private final Path directory;
  private final Path file;
  private final SluiceProcess.Builder sluice;

  DlqCommandsIT(@TempDir Path directory) {
    this.directory = directory;
    this.file = directory.resolve("dead.jsonl");
    this.sluice = SluiceProcess.in(directory);
  }

  @Test
  void inspectingAndDryRunsShowTextAndChangeNothing() throws Exception {
    String lines = Letters.line("\033[2Jwiped", null, "") + "torn\n";
    Files.writeString(file, lines);

    Exit inspect = sluice.run("dlq", "inspect", ".");
    Exit dryRun = sluice.run("dlq", "discard", "dead.jsonl", "--dry-run");

    assertThat(inspect.stdout()).contains("rejected: 1", "[2Jwiped").doesNotContain("\033");
    assertThat(inspect.stderr()).contains("dead.jsonl:2 is unreadable");
    assertThat(dryRun.stderr()).contains("would have archived 1");
    assertThat(file).hasContent(lines);
    assertThat(directory.toFile().list()).containsExactly("dead.jsonl");
  }

  @Test
  void discardArchivesWhatMatchesUnlessToldToDelete() throws Exception {
    Files.writeString(file, Letters.line("one", null, "") + Letters.line("two", null, ""));

    sluice.run("dlq", "discard", "dead.jsonl", "--contains", "one", "--before", "7d");
    assertThat(file).hasContent(Letters.line("two", null, ""));
    sluice.run("dlq", "discard", "dead.jsonl", "--delete");

    assertThat(file).isEmptyFile();
    assertThat(directory.resolve("dead.jsonl.archived.jsonl"))
        .hasContent(Letters.line("one", null, ""));
  }

  @Test
  @Execution(CONCURRENT)
  void aReplayGoesOnWhereAKillOrAStopLeftIt() throws Exception {
    List<String> bodies = IntStream.range(0, 30).mapToObj(Integer::toString).toList();
    Files.writeString(
        file, bodies.stream().map(body -> Letters.line(body, "g", "")).collect(joining()));
    CountDownLatch killed = new CountDownLatch(1);
    CountDownLatch signalled = new CountDownLatch(1);
    try (RecordingEndpoint endpoint =
        RecordingEndpoint.start(
            request -> {
              switch (request.body()) {
                case "10" -> killed.await();
                case "20" -> signalled.await();
                default -> {}
              }
              return Response.status(200);
            })) {
      sluice.config(
          "source: {type: sqs, config: {queue_url: '%s/0/orders'}}\nsink: {type: http, config: {url: '%s'}}"
              .formatted(SQS.endpoint(), endpoint.url()));
      String[] replay = {"dlq", "replay", "sluice.yaml", "--from", "dead.jsonl"};

      try (SluiceProcess first = sluice.start(replay)) {
        endpoint.awaitRequests(11);
        assertThat(sluice.run(replay).stderr()).contains("another replay or discard is at work");
        first.kill();
        killed.countDown();
      }
      try (SluiceProcess second = sluice.start(replay)) {
        endpoint.awaitRequests(22);
        second.signal("TERM");
        second.awaitStderr("stopping");
        signalled.countDown();
        assertThat(second.awaitExit().status()).isEqualTo(1);
      }
      assertThat(Files.readAllLines(file)).hasSize(9);
      assertThat(sluice.run(replay).status()).isZero();

      List<RecordingEndpoint.Request> requests = endpoint.requests();
      assertThat(requests).hasSize(31);
      assertThat(requests.stream().map(RecordingEndpoint.Request::body).distinct())
          .isEqualTo(bodies);
      assertThat(requests.get(11).header("Idempotency-Key"))
          .startsWith("replay-")
          .isEqualTo(requests.get(10).header("Idempotency-Key"));
      assertThat(file).isEmptyFile();
    }
  }

  @Test
  @Execution(CONCURRENT)
  void whatARedrivePolicyMovedGoesBackToItsOriginOrToAnArchive() throws Exception {
    String dead = SQS.createQueue("moved");
    String queue = withRedrive("origin", "moved");
    SQS.send(queue, List.of("keep", "junk"));
    while (SQS.count(dead) < 2) {
      SQS.client().receiveMessage(receive -> receive.queueUrl(queue).visibilityTimeout(0));
    }

    Exit replay =
        sluice.run("dlq", "replay", "--from", dead, "--reason", "redrive", "--contains", "keep");
    assertThat(SQS.count(queue)).as(replay.stderr()).isEqualTo(1);
    sluice.run("dlq", "discard", dead, "--limit", "1");

    assertThat(SQS.count(dead)).isZero();
    assertThat(
            DeadLetter.fromJson(Files.readAllBytes(directory.resolve("moved.archived.jsonl")))
                .original()
                .text())
        .isEqualTo("junk");
  }

  @Test
  void aQueueWithARedrivePolicyIsRefused() throws Exception {
    SQS.createQueue("beyond");

    Exit exit = sluice.run("dlq", "inspect", withRedrive("guarded", "beyond"));

    assertThat(exit.status()).isEqualTo(2);
    assertThat(exit.stderr()).contains("has a redrive policy", "--force");
  }

  @Test
  @Execution(CONCURRENT)
  void aFifoQueueIsSeenInPartAndLeftAsItWas() throws Exception {
    String queue = SQS.createQueue("look.fifo");
    SQS.send(queue, "g", IntStream.range(0, 15).mapToObj(Integer::toString).toList());

    Exit exit = sluice.run("dlq", "inspect", queue, "--json", "--limit", "2");

    JsonNode json = JsonMapper.shared().readTree(exit.stdout());
    assertThat(json.at("/complete").asBoolean()).isFalse();
    assertThat(json.at("/reasons/0/count").asInt()).isEqualTo(10);
    assertThat(json.at("/reasons/0/samples").size()).isEqualTo(2);
    assertThat(exit.stderr()).contains("the view is partial");
    assertThat(SQS.count(queue)).isEqualTo(15);
    assertThat(SQS.hidden(queue)).isZero();
  }

  private static String withRedrive(String name, String target) {
    try (ConnectedBroker broker = SQS.broker().connect()) {
      String url = SQS.createQueue(name);
      broker.declare(SqsQueue.of(url).redrive(target, 1));
      return url;
    }
  }
}
