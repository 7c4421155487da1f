package dev.sluice.internal.runtime;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import java.util.Collections;
import java.util.List;

/** Calls a sink and makes sure of one outcome a record, whatever the sink does. */
final class SinkCalls {
  private final Sink sink;
  private final Warnings warnings;

  SinkCalls(Sink sink, String queue) {
    this.sink = sink;
    this.warnings = new Warnings(queue);
  }

  List<Outcome> write(List<SinkRecord> records) {
    int count = records.size();
    try {
      List<Outcome> outcomes = List.copyOf(sink.write(records));
      if (outcomes.size() != count) {
        throw new IllegalStateException(outcomes.size() + " outcomes for " + count + " records");
      }
      report(records, outcomes);
      return outcomes;
    } catch (InterruptedException e) {
      return Collections.nCopies(count, Outcome.failure(Fault.IN_DOUBT, "interrupted"));
    } catch (Throwable e) {
      // An Error too: the slot and the messages must come back on every path.
      warnings.warn("the sink threw", e);
      return Collections.nCopies(count, Outcome.failure(Fault.UNEXPLAINED, e.toString()));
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
        warnings.warn("message " + id + " was not delivered: " + failure.reason());
      }
    }
  }
}
