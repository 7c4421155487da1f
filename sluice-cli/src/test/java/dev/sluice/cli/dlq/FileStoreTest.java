package dev.sluice.cli.dlq;

import static dev.sluice.cli.dlq.Letters.bodiesIn;
import static dev.sluice.cli.dlq.Letters.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.DeadLetter;
import dev.sluice.Outcome;
import dev.sluice.SinkRecord;
import dev.sluice.cli.Mutations;
import dev.sluice.cli.runtime.StopRequest;
import dev.sluice.sinks.jsonl.JsonLinesSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest {
  private static final String FAUCETS =
      "{\"error\":{\"kind\":\"Sink\",\"message\":\"no\"},\"reason\":\"partial\",\"payload\":{\"a\": 1},\"ts_ms\":1700000000000}";

  private final Tally tally = Letters.tally();
  private final Path file;

  FileStoreTest(@TempDir Path directory) {
    file = directory.resolve("dead.jsonl");
  }

  @Test
  void readsFaucetsLinesAsAWindowsEditorSavesThem() throws IOException {
    Files.writeString(file, "\uFEFF" + FAUCETS + "\r\n\r\n" + FAUCETS);

    assertThat(bodiesIn(file, tally)).containsExactly("{\"a\": 1}", "{\"a\": 1}");
  }

  @Test
  void oddLinesAreReportedAndSurviveARewrite() throws IOException {
    String odd = "x".repeat(9 << 20) + "\n{\"payload\":" + "[".repeat(100_000) + "\n";
    Files.writeString(file, line("a") + odd + line("b") + "{\"torn");

    try (Store store = new FileStore(List.of(file), true, tally)) {
      new Pass(store, Letters.ALL, tally, new StopRequest())
          .forEach(
              9,
              batch -> {
                if (!batch.isEmpty()) {
                  store.remove(batch);
                }
              });
    }

    assertThat(tally.totals().unreadable().first())
        .extracting(Tally.Problem::place)
        .containsExactly(file + ":2", file + ":3", file + ":5");
    assertThat(file).hasBinaryContent((odd + "{\"torn").getBytes(UTF_8));
  }

  @Test
  void whatASinkAppendsDuringRewritesIsKeptAndStaysPrivate() throws IOException {
    List<String> written = IntStream.range(0, 100).mapToObj(Integer::toString).toList();
    JsonLinesSink sink = JsonLinesSink.openForDeadLetters(file, true);
    Files.delete(file);
    append(sink, "after a rotation");
    var appending = CompletableFuture.runAsync(() -> written.forEach(body -> append(sink, body)));
    List<String> taken = new ArrayList<>();

    while (!appending.isDone()) {
      try (Store store = new FileStore(List.of(file), true, tally)) {
        List<Found> batch = store.next().orElseThrow();
        if (!batch.isEmpty()) {
          store.remove(batch);
          batch.forEach(found -> taken.add(found.letter().original().text()));
        }
      }
    }

    appending.join();
    taken.addAll(bodiesIn(file, tally));
    assertThat(taken.subList(1, taken.size())).isEqualTo(written);
    assertThat(Files.getPosixFilePermissions(file))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aFileThatWasEmptiedMeanwhileKeepsItsNewLines() throws IOException {
    Files.writeString(file, line("a"));

    try (Store store = new FileStore(List.of(file), true, tally)) {
      List<Found> batch = store.next().orElseThrow();
      Files.writeString(file, line("b"));
      assertThatThrownBy(() -> store.remove(batch)).hasMessageContaining("changed line 1");
    }

    assertThat(bodiesIn(file, tally)).containsExactly("b");
  }

  @Test
  void aFileThatWasRotatedMeanwhileIsNotReplaced() throws IOException {
    Files.writeString(file, line("a"));

    try (Store store = new FileStore(List.of(file), true, tally)) {
      store.remove(store.next().orElseThrow());
      Files.move(file, file.resolveSibling("old"));
      Files.writeString(file, line("b"));
    }

    assertThat(bodiesIn(file, tally)).containsExactly("b");
  }

  @Test
  void aDamagedLineAffectsOnlyItself() throws IOException {
    int seeds = Integer.getInteger("sluice.fuzz", 5000);
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (int seed = 0; seed < seeds; seed++) {
      String original = seed % 2 == 0 ? FAUCETS : line("{}", "g", "http://localhost/1/q");
      lines.writeBytes(Mutations.of(original.getBytes(UTF_8), new Random(seed)));
      lines.writeBytes(("\n" + line("whole")).getBytes(UTF_8));
    }
    Files.write(file, lines.toByteArray());

    assertThat(bodiesIn(file, tally)).filteredOn("whole"::equals).hasSize(seeds);
    assertThat(tally.totals().unreadable().count()).isPositive();
  }

  private static void append(JsonLinesSink sink, String body) {
    DeadLetter letter = Letters.of(body, null, "");
    assertThat(sink.write(List.of(new SinkRecord(body, letter.toJson(), letter.original()))))
        .containsExactly(Outcome.ack());
  }
}
