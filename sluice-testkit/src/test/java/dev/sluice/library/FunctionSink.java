package dev.sluice.library;

import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkLimits;
import dev.sluice.SinkRecord;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A sink of single records that keeps what it is given. */
class FunctionSink implements Sink {
  interface Answer {
    Outcome to(SinkRecord record) throws Exception;
  }

  final BlockingQueue<SinkRecord> records = new LinkedBlockingQueue<>();
  private final Answer answer;

  FunctionSink() {
    this(record -> Outcome.ack());
  }

  FunctionSink(Answer answer) {
    this.answer = answer;
  }

  List<String> bodies() {
    return records.stream().map(record -> record.message().text()).toList();
  }

  @Override
  public SinkLimits limits() {
    return SinkLimits.single(20);
  }

  @Override
  public List<Outcome> write(List<SinkRecord> batch) throws Exception {
    records.addAll(batch);
    return Collections.singletonList(answer.to(batch.getFirst()));
  }
}
