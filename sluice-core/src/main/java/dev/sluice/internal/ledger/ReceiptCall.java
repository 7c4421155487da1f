package dev.sluice.internal.ledger;

import java.util.List;

/** One batch of deletes or of visibility changes, for SQS. */
public record ReceiptCall(Kind kind, List<Entry> entries, long sentAt) {
  /** The SQS action. */
  public enum Kind {
    DELETE,
    CHANGE_VISIBILITY
  }

  /**
   * One message of the batch.
   *
   * @param seconds the new visibility timeout; unused in a delete
   * @param renewal whether the message is to stay held
   */
  public record Entry(Lease lease, String receipt, int seconds, boolean renewal) {}

  /** What SQS made of one entry. */
  public enum Result {
    DONE,
    /** It failed, or there was no answer. It may have taken effect all the same. */
    TRY_AGAIN,
    /** The receipt handle is of no more use. */
    INVALID
  }
}
