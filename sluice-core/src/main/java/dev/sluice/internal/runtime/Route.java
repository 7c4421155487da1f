package dev.sluice.internal.runtime;

import dev.sluice.Decoder;
import dev.sluice.Sink;
import dev.sluice.internal.ledger.Settings;
import dev.sluice.internal.sqs.Queues;
import java.util.List;

/** All that one relay is to do. */
public record Route(
    Queues.Found queue, Settings settings, boolean unwrapsSns, Decoder decoder, List<Sink> sinks) {

  String name() {
    return queue.url().name();
  }

  boolean needsAttributes() {
    return decoder.needsAttributes() || sinks.stream().anyMatch(Sink::needsAttributes);
  }
}
