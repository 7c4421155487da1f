package dev.sluice.bench.standin;

import java.util.List;
import java.util.Optional;

/** The bodies of one call to a queue or topic, with the limits that AWS puts on it. */
record Batch(List<Entry> entries) {
  private static final int MOST_ENTRIES = 10;

  record Entry(String id, String body) {}

  /** The code of the error with which AWS would refuse the whole batch, if any. */
  Optional<String> refusal(Route route) {
    if (entries.isEmpty()) {
      return Optional.of("EmptyBatchRequest");
    }
    if (entries.size() > MOST_ENTRIES) {
      return Optional.of("TooManyEntriesInBatchRequest");
    }
    // Intact bodies are ASCII, so a character is a byte.
    int bytes = entries.stream().mapToInt(entry -> entry.body().length()).sum();
    return bytes > route.largestBatchBytes()
        ? Optional.of("BatchRequestTooLong")
        : Optional.empty();
  }
}
