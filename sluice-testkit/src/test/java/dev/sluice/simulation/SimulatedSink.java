package dev.sluice.simulation;

import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkLimits;
import dev.sluice.SinkRecord;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** A sink whose writes take time on the manual clock. */
record SimulatedSink(
    SinkLimits limits, LongSupplier latency, Function<List<SinkRecord>, List<Outcome>> answers)
    implements Sink {

  static SimulatedSink accepting(SinkLimits limits, long latency) {
    return answering(limits, latency, record -> Outcome.ack());
  }

  static SimulatedSink answering(
      SinkLimits limits, long latency, Function<SinkRecord, Outcome> answer) {
    return new SimulatedSink(
        limits, () -> latency, records -> records.stream().map(answer).toList());
  }

  @Override
  public List<Outcome> write(List<SinkRecord> records) {
    return answers.apply(records);
  }
}
