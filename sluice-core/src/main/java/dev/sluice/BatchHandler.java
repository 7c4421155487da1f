package dev.sluice;

import dev.sluice.internal.handlers.DecodingBatchHandler;
import java.util.List;

/**
 * Handles up to {@link SqsQueue#batch} messages at once. A batch never waits to fill, and on a FIFO
 * queue it holds one message of each group.
 */
@FunctionalInterface
public interface BatchHandler {
  /**
   * Returns one outcome for each message, in the same order. A null outcome retries its message
   * with backoff; a throw, or a list of another size, confirms none, and the batch is handed over
   * again in halves to find the message at fault.
   */
  List<Outcome> handle(List<Message> messages) throws Exception;

  /** Returns a handler of decoded values. A message that cannot be decoded is rejected alone. */
  static <T> BatchHandler of(Codec<T> codec, Typed<T> handler) {
    return new DecodingBatchHandler<>(codec, handler);
  }

  /**
   * Handles a batch of decoded messages.
   *
   * @param <T> the type of the values
   */
  @FunctionalInterface
  interface Typed<T> {
    /** As {@link BatchHandler#handle}, with each message's decoded body at the same index. */
    List<Outcome> handle(List<T> values, List<Message> messages) throws Exception;
  }
}
