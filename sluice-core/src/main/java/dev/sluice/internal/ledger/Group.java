package dev.sluice.internal.ledger;

import java.util.ArrayDeque;

/** The held messages of one FIFO group, in order. */
final class Group {
  final String id;

  /** Not yet confirmed. */
  final ArrayDeque<Lease> line = new ArrayDeque<>();

  /** Confirmed, and not yet deleted. */
  final ArrayDeque<Lease> undeleted = new ArrayDeque<>();

  /** Whether a delete call that holds some of them is under way. */
  boolean deleting;

  Group(String id) {
    this.id = id;
  }

  /**
   * Returns whether the lease's delete would follow or accompany every earlier one. Otherwise a
   * crash could bring back an old message without its successors, to be applied after them.
   */
  boolean mayDelete(Lease lease) {
    if (deleting) {
      return false;
    }
    for (Lease earlier : undeleted) {
      if (earlier == lease) {
        break;
      }
      if (earlier.call != Lease.Call.DELETE_QUEUED) {
        return false;
      }
    }
    return true;
  }
}
