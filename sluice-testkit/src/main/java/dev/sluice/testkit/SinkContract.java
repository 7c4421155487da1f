package dev.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.Fault;
import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tests that every sink must pass. A sink's own test class implements this. */
public interface SinkContract {
  /** Returns the sink under test, on a destination that is new for each test. */
  Sink sink() throws Exception;

  /** Returns the data of each record at the destination, in the order of arrival. */
  List<String> arrived() throws Exception;

  /** Makes every further write fail. */
  void breakDestination() throws Exception;

  @Test
  default void aRecordHasArrivedByTheTimeItIsConfirmed() throws Exception {
    assertThat(write(sink(), List.of("{\"n\":1}"))).containsExactly(Outcome.ack());
    assertThat(arrived()).containsExactly("{\"n\":1}");
  }

  @Test
  default void dataArrivesByteForByte() throws Exception {
    List<String> data =
        List.of(
            "{ \"b\" : 1.10,\t\"a\":123456789012345678901234567890, \"a\":1E+2 }",
            "\"caf\\u00e9 é 漢字 😀 \\n \\\" \u2028\"",
            "null",
            "\"" + "x".repeat(200_000) + "\"");
    assertThat(write(sink(), data)).containsOnly(Outcome.ack());
    assertThat(arrived()).containsExactlyInAnyOrderElementsOf(data);
  }

  @Test
  default void aFullBatchGetsAnOutcomeForEachRecord() throws Exception {
    Sink sink = sink();
    List<String> data = numbered(0, sink.limits().batchRecords());
    assertThat(write(sink, data)).hasSameSizeAs(data).containsOnly(Outcome.ack());
    assertThat(arrived()).containsExactlyInAnyOrderElementsOf(data);
    if (sink.limits().atomic()) {
      assertThat(arrived()).isEqualTo(data);
    }
  }

  @Test
  default void asManyWritesAsItAllowsCanRunAtOnce() throws Exception {
    Sink sink = sink();
    int writers = sink.limits().concurrency();
    List<Callable<List<Outcome>>> writes = new ArrayList<>();
    for (int writer = 0; writer < writers; writer++) {
      List<String> data = numbered(writer * 3, 3);
      writes.add(() -> write(sink, data));
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<List<Outcome>> outcomes : threads.invokeAll(writes)) {
        assertThat(outcomes.get()).containsOnly(Outcome.ack());
      }
    }
    assertThat(arrived()).containsExactlyInAnyOrderElementsOf(numbered(0, writers * 3));
  }

  @Test
  default void aBrokenDestinationConfirmsNothingAndBlamesNoMessage() throws Exception {
    Sink sink = sink();
    breakDestination();
    assertThat(write(sink, numbered(0, 3)))
        .hasSize(3)
        .allSatisfy(
            outcome ->
                assertThat(outcome)
                    .isInstanceOfSatisfying(
                        Outcome.Failure.class,
                        failure -> assertThat(failure.fault()).isNotEqualTo(Fault.REFUSED)));
  }

  /** Writes the data in order, in batches as large as the sink allows. */
  static List<Outcome> write(Sink sink, List<String> data) throws Exception {
    List<Outcome> outcomes = new ArrayList<>();
    int step = sink.limits().batchRecords();
    for (int from = 0; from < data.size(); from += step) {
      List<SinkRecord> batch = new ArrayList<>();
      for (String each : data.subList(from, Math.min(from + step, data.size()))) {
        Message message = Message.of("id-" + Integer.toHexString(each.hashCode()), each);
        batch.add(new SinkRecord(message.id(), message.body(), message));
      }
      outcomes.addAll(sink.write(batch));
    }
    return outcomes;
  }

  private static List<String> numbered(int from, int count) {
    return IntStream.range(from, from + count).mapToObj(n -> "{\"n\":" + n + "}").toList();
  }
}
