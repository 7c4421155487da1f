package dev.sluice.internal.ledger;

import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * What this process remembers of the messages that it has sent back. SQS counts every receive, and
 * cannot tell a failure from a release.
 */
final class History {
  private record Past(int receives, int ownFailures) {}

  private static final int REMEMBERED = 100_000;

  private final SequencedMap<String, Past> byId = new LinkedHashMap<>();

  void recall(Lease lease) {
    Past past = lease.receiveCount > 1 ? byId.remove(lease.id) : null;
    if (past != null) {
      lease.receivesHere += past.receives();
      lease.ownFailures = past.ownFailures();
    }
  }

  void remember(Lease lease) {
    byId.put(lease.id, new Past(lease.receivesHere, lease.ownFailures));
    if (byId.size() > REMEMBERED) {
      byId.pollFirstEntry();
    }
  }
}
