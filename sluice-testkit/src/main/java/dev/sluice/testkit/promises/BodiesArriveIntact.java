package dev.sluice.testkit.promises;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A sink gets nothing but what was sent, unchanged. */
final class BodiesArriveIntact implements Promise {
  private final Set<String> expected = new HashSet<>();

  @Override
  public void sent(Sent message) {
    expected.addAll(message.records());
  }

  @Override
  public void writeStarted(int sink, List<String> records) {
    for (String record : records) {
      if (!expected.contains(record)) {
        throw new AssertionError("changed: sink " + sink + " got what was never sent: " + record);
      }
    }
  }
}
