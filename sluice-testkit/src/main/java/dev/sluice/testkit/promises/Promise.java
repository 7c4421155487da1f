package dev.sluice.testkit.promises;

import java.util.List;

/** Watches what happens, and throws {@link AssertionError} at the first sign of a breach. */
public interface Promise {
  /** A message was put on the queue. */
  default void sent(Sent message) {}

  /** A sink was handed these records in one write. */
  default void writeStarted(int sink, List<String> records) {}

  /** That write has ended, and the sink has confirmed some of its records. */
  default void writeEnded(int sink, List<String> records, List<String> confirmed) {}

  /** The dead-letter sink has confirmed a message. */
  default void deadLettered(String id) {}

  /** The queue was asked to delete a message, or no longer has it. */
  default void deleted(String id) {}

  /** The relay holds this many bytes. */
  default void holding(long bytes) {}

  /** Something outside the relay, such as a crash or a lost lease, may repeat this message. */
  default void mayRepeat(String id) {}
}
