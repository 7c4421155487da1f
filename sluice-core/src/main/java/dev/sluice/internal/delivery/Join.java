package dev.sluice.internal.delivery;

import dev.sluice.Outcome;
import dev.sluice.internal.ledger.Delivery;
import dev.sluice.internal.ledger.Lease;
import dev.sluice.internal.ledger.Verdict;
import org.jspecify.annotations.Nullable;

/** Makes one outcome for a message out of those of all its records at all sinks. */
final class Join implements Delivery {
  final Lease lease;
  private final int parcels;
  private final Runnable onAbandoned;
  private int confirmed;
  private int writing;
  private @Nullable Verdict failure;
  private boolean withdrawn;

  /** {@code onAbandoned} is told when parcels may be left in the lanes that nobody wants. */
  Join(Lease lease, int parcels, Runnable onAbandoned) {
    this.lease = lease;
    this.parcels = parcels;
    this.onAbandoned = onAbandoned;
  }

  void writeStarted() {
    writing++;
  }

  /** Takes a parcel's result, or null if the parcel is to be resent. */
  void writeEnded(@Nullable Verdict verdict) {
    writing--;
    if (verdict != null && verdict.outcome() instanceof Outcome.Ack) {
      confirmed++;
    } else if (verdict != null && failure == null) {
      failure = verdict;
      if (parcels > 1) {
        onAbandoned.run();
      }
    }
  }

  /** Returns the message's outcome once it is known and no write of it is under way. */
  @Nullable Verdict verdict() {
    if (withdrawn || writing > 0) {
      return null;
    }
    return confirmed == parcels ? Verdict.CONFIRMED : failure;
  }

  /** A message that has failed comes again whole, so writing the rest of it now is in vain. */
  boolean isAbandoned() {
    return withdrawn || failure != null;
  }

  @Override
  public boolean isWriting() {
    return writing > 0;
  }

  @Override
  public boolean isPartlyConfirmed() {
    return confirmed > 0;
  }

  @Override
  public void windUp() {
    if (confirmed < parcels && failure == null) {
      failure = Verdict.blameless(Outcome.requeue());
      onAbandoned.run();
    }
  }

  @Override
  public void withdraw() {
    withdrawn = true;
    windUp();
  }
}
