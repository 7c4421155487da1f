package dev.sluice.internal.metrics;

import dev.sluice.internal.ledger.Tally.Count;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Measurements in a user's registry. Consumers of one queue add to the same meters. */
public record MicrometerMeters(MeterRegistry registry) implements Meters {
  @Override
  public Consumer<Count> counts(String queue) {
    Map<Count, Counter> counters = new EnumMap<>(Count.class);
    for (Count count : Count.values()) {
      counters.put(count, registry.counter(name(count), "queue", queue));
    }
    return count -> Objects.requireNonNull(counters.get(count)).increment();
  }

  private static String name(Count count) {
    return switch (count) {
      case RECEIVED -> "sluice.messages.received";
      case DELIVERED -> "sluice.messages.delivered";
      case DELETED -> "sluice.messages.deleted";
      case RETRIED -> "sluice.messages.retried";
      case REJECTED -> "sluice.messages.rejected";
      case DEAD_LETTERED -> "sluice.messages.dead.lettered";
      case RELEASED -> "sluice.messages.released";
      case DELETE_FAILURES -> "sluice.delete.failures";
      case RENEWALS -> "sluice.renewals";
      case SQS_REQUESTS -> "sluice.sqs.requests";
    };
  }

  @Override
  public LongConsumer deliveryTimes(String queue) {
    Timer timer = registry.timer("sluice.delivery.time", "queue", queue);
    return nanos -> timer.record(nanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public Runnable publishes(String destination, boolean confirmed) {
    String name = confirmed ? "sluice.messages.published" : "sluice.publish.failures";
    return registry.counter(name, "destination", destination)::increment;
  }
}
