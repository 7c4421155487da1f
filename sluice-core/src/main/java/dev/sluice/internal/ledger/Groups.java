package dev.sluice.internal.ledger;

import java.util.HashMap;
import java.util.Map;

/** The FIFO groups that have a message held. */
final class Groups {
  private final Map<String, Group> byId = new HashMap<>();
  private int runnable;

  Group named(String id) {
    return byId.computeIfAbsent(id, Group::new);
  }

  void join(Group group, Lease lease) {
    if (group.line.isEmpty()) {
      runnable++;
    }
    group.line.add(lease);
  }

  void leaveLine(Group group, Lease lease) {
    if (group.line.remove(lease) && group.line.isEmpty()) {
      runnable--;
    }
  }

  /** Forgets a lease that has left the line, and its group too if nothing is left of that. */
  void forget(Group group, Lease lease) {
    group.undeleted.remove(lease);
    if (group.line.isEmpty() && group.undeleted.isEmpty()) {
      byId.remove(group.id, group);
    }
  }

  /** Returns how many groups have a message still to deliver. */
  int runnable() {
    return runnable;
  }
}
