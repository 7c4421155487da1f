package dev.sluice.internal.ledger;

import dev.sluice.SinkRecord;

/** The ledger's view of a message on its way to the sinks. */
public interface Delivery {
  boolean isWriting();

  boolean isPartlyConfirmed();

  /** Starts no further write, and finishes when those under way have ended. */
  void windUp();

  /** Starts no further write, and ignores the result of any that is under way. */
  void withdraw();

  /** Begins deliveries, and reports each one's end to {@link Ledger#finish} later. */
  interface Starter {
    Delivery start(Lease lease, long now);

    Delivery startDeadLetter(Lease lease, SinkRecord record, long now);

    /** Returns whether the sink keeps a FIFO group's order itself, so followers need not wait. */
    boolean takesWholeGroups();
  }
}
