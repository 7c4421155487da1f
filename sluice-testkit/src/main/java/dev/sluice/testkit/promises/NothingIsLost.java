package dev.sluice.testkit.promises;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A message is deleted only after every sink, or the dead-letter sink, has confirmed all of it. */
final class NothingIsLost implements Promise {
  private final int sinks;
  private final Map<String, List<String>> recordsById = new HashMap<>();
  private final Set<String> deadLetters = new HashSet<>();
  private final Set<AtSink> confirmed = new HashSet<>();

  NothingIsLost(int sinks) {
    this.sinks = sinks;
  }

  @Override
  public void sent(Sent message) {
    recordsById.put(message.id(), message.records());
  }

  @Override
  public void writeEnded(int sink, List<String> records, List<String> accepted) {
    accepted.forEach(record -> confirmed.add(new AtSink(sink, record)));
  }

  @Override
  public void deadLettered(String id) {
    deadLetters.add(id);
  }

  @Override
  public void deleted(String id) {
    if (deadLetters.contains(id)) {
      return;
    }
    List<String> records = recordsById.getOrDefault(id, List.of());
    if (records.isEmpty()) {
      throw new AssertionError("lost: " + id + " was deleted with nothing to deliver");
    }
    for (int sink = 0; sink < sinks; sink++) {
      for (String record : records) {
        if (!confirmed.contains(new AtSink(sink, record))) {
          throw new AssertionError("lost: " + id + " was deleted before sink " + sink + " had it");
        }
      }
    }
  }
}
