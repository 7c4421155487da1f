package dev.sluice.cli.dlq;

import dev.sluice.cli.runtime.StopRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One pass over the dead letters that match a filter, until they end or the stop is asked for. */
public record Pass(Store store, Filter filter, Tally tally, StopRequest stop) {
  /** Hands the first {@code limit} that match to the action, a few at a time and in order. */
  public void forEach(long limit, Consumer<List<Found>> action) {
    long left = limit;
    while (left > 0 && !stop.isMade()) {
      Optional<List<Found>> batch = store.next();
      if (batch.isEmpty()) {
        return;
      }
      List<Found> matching = new ArrayList<>();
      for (Found found : batch.get()) {
        if (matching.size() < left) {
          boolean matches = filter.matches(found.letter());
          tally.read(matches);
          if (matches) {
            matching.add(found);
          }
        }
      }
      left -= matching.size();
      action.accept(matching);
      tally.show(store);
    }
    tally.partial(stop.isMade() ? "stopped before the end" : "ended at --limit " + limit);
  }
}
