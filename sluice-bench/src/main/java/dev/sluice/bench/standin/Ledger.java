package dev.sluice.bench.standin;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Follows every message from its delivery to its delete, and records what a correct consumer never
 * does. Messages are numbered from 0 and dealt out to the groups of a FIFO queue in turn.
 */
final class Ledger {
  private enum Fault {
    LOST("deleted before its delivery was confirmed"),
    UNKNOWN("a delete with a receipt handle that no receive gave out"),
    ABANDONED("still not deleted, or not published, long after later ones were"),
    REPEATED("delivered more than once"),
    REORDERED("delivered before the one ahead of it in its group was confirmed"),
    ALTERED("a body that is not byte for byte one that was sent"),
    CROWDED("more requests at the endpoint than the concurrency allows");

    private final String meaning;

    Fault(String meaning) {
      this.meaning = meaning;
    }
  }

  private final int fifoGroups;
  private final int concurrency;
  private final BitSet arrived = new BitSet();
  private final BitSet confirmed = new BitSet();
  private final BitSet deleted = new BitSet();
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private int atEndpoint;
  private int auditedUpTo;
  private int dueUpTo;

  Ledger(int fifoGroups, int concurrency) {
    this.fifoGroups = fifoGroups;
    this.concurrency = concurrency;
  }

  void arrived(int sequence) {
    if (arrived.get(sequence)) {
      record(Fault.REPEATED);
    }
    arrived.set(sequence);
    if (fifoGroups > 0 && sequence >= fifoGroups && !confirmed.get(sequence - fifoGroups)) {
      record(Fault.REORDERED);
    }
    atEndpoint++;
    if (atEndpoint > concurrency) {
      record(Fault.CROWDED);
    }
  }

  boolean hasArrived(int sequence) {
    return arrived.get(sequence);
  }

  void arrivedAltered() {
    record(Fault.ALTERED);
  }

  void confirmed(int sequence) {
    confirmed.set(sequence);
    atEndpoint--;
  }

  void deleted(int sequence) {
    if (confirmed.get(sequence)) {
      deleted.set(sequence);
    } else {
      record(Fault.LOST);
    }
  }

  void deletedUnknown() {
    record(Fault.UNKNOWN);
  }

  /** Finds what will be received again, without waiting for a lease that may outlast the run. */
  void auditDeletes() {
    audit(deleted);
  }

  /** Finds what a publisher has dropped, since it numbers its messages without gaps. */
  void auditDeliveries() {
    audit(confirmed);
  }

  /** A message that had been overtaken at the last audit must be done by this one. */
  private void audit(BitSet done) {
    for (int gap = done.nextClearBit(auditedUpTo);
        gap < dueUpTo;
        gap = done.nextClearBit(gap + 1)) {
      record(Fault.ABANDONED);
    }
    auditedUpTo = dueUpTo;
    dueUpTo = done.length();
  }

  /** One line for each kind of fault seen; empty after a correct run. */
  List<String> faults() {
    return faults.entrySet().stream()
        .map(seen -> describe(seen.getKey(), seen.getValue()))
        .toList();
  }

  private void record(Fault fault) {
    faults.merge(fault, 1, Integer::sum);
  }

  private static String describe(Fault fault, int count) {
    return count + " " + fault.name().toLowerCase(Locale.ROOT) + " (" + fault.meaning + ")";
  }
}
