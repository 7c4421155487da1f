package dev.sluice.sinks.jsonl;

import static dev.sluice.testkit.SinkContract.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.testkit.SinkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesSinkTest implements SinkContract {
  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("new folder").resolve("out.jsonl");
  }

  @Override
  public Sink sink() throws IOException {
    return JsonLinesSink.open(file, true);
  }

  @Override
  public List<String> arrived() throws IOException {
    return Files.readAllLines(file);
  }

  @Override
  public void breakDestination() throws IOException {
    Files.delete(file);
    Files.createDirectory(file);
  }

  @Test
  void lineBreaksBetweenTokensAreDroppedAndNothingElse() throws Exception {
    write(sink(), List.of("{\r\n  \"a\": \"x\\ny\",\n\t\"b\": 1.0\n}\n"));

    assertThat(file).hasContent("{  \"a\": \"x\\ny\",\t\"b\": 1.0}\n");
  }

  @Test
  void earlierOutputIsKeptUnlessAppendIsOff() throws Exception {
    write(sink(), List.of("1"));
    write(sink(), List.of("2"));
    assertThat(arrived()).containsExactly("1", "2");

    write(JsonLinesSink.open(file, false), List.of("3"));
    assertThat(arrived()).containsExactly("3");
  }

  @Test
  void aTornLastLineNeverMergesWithTheNextRecord() throws Exception {
    Sink sink = sink();
    Files.writeString(file, "1\n{\"torn");
    write(sink, List.of("2"));

    assertThat(arrived()).containsExactly("1", "{\"torn", "2");
  }

  @Test
  void aFileThatWasRotatedOrRemovedIsBegunAgain() throws Exception {
    Sink sink = sink();
    write(sink, List.of("1"));
    Path rotated = Files.move(file, file.resolveSibling("out.1"));
    write(sink, List.of("2"));
    assertThat(rotated).hasContent("1\n");
    assertThat(arrived()).containsExactly("2");

    Files.delete(file);
    write(sink, List.of("3"));
    assertThat(arrived()).containsExactly("3");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskConfirmsNothing() throws Exception {
    assertThat(write(JsonLinesSink.open(Path.of("/dev/full"), true), List.of("1")))
        .containsExactly(
            Outcome.failure(
                Fault.UNAVAILABLE, "cannot write to /dev/full: No space left on device"));
  }
}
