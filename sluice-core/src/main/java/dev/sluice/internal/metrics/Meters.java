package dev.sluice.internal.metrics;

import dev.sluice.internal.ledger.Tally;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Where a broker's measurements go. By default, nowhere. */
public interface Meters {
  Meters NONE = new Meters() {};

  default Consumer<Tally.Count> counts(String queue) {
    return count -> {};
  }

  /** Takes the nanoseconds of each call of a sink or a handler. */
  default LongConsumer deliveryTimes(String queue) {
    return nanos -> {};
  }

  /** Runs for each message that a publisher is done with, in the given way. */
  default Runnable publishes(String destination, boolean confirmed) {
    return () -> {};
  }
}
