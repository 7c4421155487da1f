package dev.sluice.internal.runtime;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;

/** Calls a sink and makes sure of one outcome a record, whatever the sink does. */
final class SinkCalls {
  private final Sink sink;
  private static final Outcome MISSING =
      Outcome.failure(Fault.UNEXPLAINED, "it was given no outcome");

  private final Warnings warnings;
  private final LongConsumer times;

  SinkCalls(Sink sink, String queue, LongConsumer times) {
    this.times = times;
    this.sink = sink;
    this.warnings = new Warnings(queue);
  }

  /** The failure of a probe is not logged, since the pause has been. */
  List<Outcome> write(List<SinkRecord> records, boolean probe) {
    int count = records.size();
    long startedAt = System.nanoTime();
    try {
      List<Outcome> outcomes =
          new ArrayList<>(Objects.requireNonNull(sink.write(records), "no outcomes were returned"));
      outcomes.replaceAll(outcome -> Objects.requireNonNullElse(outcome, MISSING));
      if (outcomes.size() != count) {
        throw new IllegalStateException(outcomes.size() + " outcomes for " + count + " records");
      }
      if (!probe) {
        report(records, outcomes);
      }
      return outcomes;
    } catch (InterruptedException e) {
      return Collections.nCopies(count, Outcome.failure(Fault.IN_DOUBT, "interrupted"));
    } catch (Throwable e) {
      // An Error too: the slot and the messages must come back on every path.
      if (!probe) {
        warnings.warn("message " + records.getFirst().message().id() + " failed with a throw", e);
      }
      return Collections.nCopies(count, Outcome.failure(Fault.UNEXPLAINED, e.toString()));
    } finally {
      times.accept(System.nanoTime() - startedAt);
    }
  }

  private void report(List<SinkRecord> records, List<Outcome> outcomes) {
    for (int i = 0; i < outcomes.size(); i++) {
      String id = records.get(i).message().id();
      if (outcomes.get(i) instanceof Outcome.Reject reject) {
        warnings.warn("message " + id + " was rejected: " + reject.reason());
      } else if (outcomes.get(i) instanceof Outcome.Failure failure
          // A fatal failure is reported once, in the summary.
          && failure.fault() != Fault.FATAL) {
        String next =
            failure.fault() == Fault.REFUSED
                ? " was refused: "
                : " failed, and will be tried again: ";
        warnings.warn("message " + id + next + failure.reason());
      }
    }
  }
}
