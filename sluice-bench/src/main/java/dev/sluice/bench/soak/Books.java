package dev.sluice.bench.soak;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Follows every message through the queue, the processes and the endpoint, and judges the outcome.
 * Messages are numbered from 0 and dealt out to the groups of a FIFO queue in turn.
 */
final class Books {
  private static final int EXAMPLES = 5;

  private final int messages;
  private final int fifoGroups;
  private final int[] deliveries;

  /** Kept by message, so that slack in one place cannot hide a needless repeat in another. */
  private final int[] repeatsAllowed;

  private final BitSet confirmed = new BitSet();
  private final BitSet deletedEarly = new BitSet();
  private final BitSet outOfOrder = new BitSet();
  private final Map<Integer, String> holders = new HashMap<>();
  private int removed;
  private int altered;
  private int heldAtKills;
  private int unanswered;

  Books(int messages, int fifoGroups) {
    this.messages = messages;
    this.fifoGroups = fifoGroups;
    deliveries = new int[messages];
    repeatsAllowed = new int[messages];
  }

  void received(int message, String process) {
    holders.put(message, process);
  }

  void handedBack(int message) {
    holders.remove(message);
  }

  /** The endpoint took it, whether or not it goes on to say so. */
  void delivered(int message) {
    boolean first = deliveries[message]++ == 0;
    if (first && fifoGroups > 0 && message >= fifoGroups && !confirmed.get(message - fifoGroups)) {
      outOfOrder.set(message);
    }
  }

  void deliveredAltered() {
    altered++;
  }

  void confirmed(int message) {
    confirmed.set(message);
  }

  /** Asking is the fault, even if the call then fails. */
  void askedToDelete(int message) {
    if (!confirmed.get(message)) {
      deletedEarly.set(message);
    }
  }

  void removed(int message) {
    holders.remove(message);
    removed++;
  }

  /** It was in a request that hung or lost its reply. */
  void unanswered(int message) {
    repeatsAllowed[message]++;
    unanswered++;
  }

  void killed(String process) {
    for (var held : Map.copyOf(holders).entrySet()) {
      if (held.getValue().equals(process)) {
        holders.remove(held.getKey());
        repeatsAllowed[held.getKey()]++;
        heldAtKills++;
      }
    }
  }

  int held() {
    return holders.size();
  }

  int removedCount() {
    return removed;
  }

  Check nothingLost() {
    return Check.of(
        "nothing lost",
        confirmed.cardinality() == messages && deletedEarly.isEmpty() && altered == 0,
        "%,d of %,d confirmed, %,d altered, %,d deleted unconfirmed%s",
        confirmed.cardinality(),
        messages,
        altered,
        deletedEarly.cardinality(),
        examples(deletedEarly));
  }

  Check inOrder() {
    return Check.of(
        "order",
        outOfOrder.isEmpty(),
        "%,d first deliveries out of turn in %,d groups%s",
        outOfOrder.cardinality(),
        fifoGroups,
        examples(outOfOrder));
  }

  Check repeatsBounded() {
    var needless = new BitSet();
    IntStream.range(0, messages)
        .filter(message -> deliveries[message] - 1 > repeatsAllowed[message])
        .forEach(needless::set);
    return Check.of(
        "repeats",
        needless.isEmpty(),
        "%,d, bound %,d (%,d held at kills + %,d unanswered); %,d messages over their own bound%s",
        IntStream.of(deliveries).map(count -> Math.max(0, count - 1)).sum(),
        heldAtKills + unanswered,
        heldAtKills,
        unanswered,
        needless.cardinality(),
        examples(needless));
  }

  private static String examples(BitSet messages) {
    List<Integer> first = messages.stream().limit(EXAMPLES).boxed().toList();
    return first.isEmpty() ? "" : ", such as " + first;
  }
}
