package dev.sluice.internal.publish;

import dev.sluice.internal.aws.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A queue or a topic, as a publisher sees it. */
public interface Destination {
  /**
   * What the service said of one entry.
   *
   * @param position the entry's place in its batch
   * @param messageId null if it failed, and then the rest says why
   */
  record Answer(int position, @Nullable String messageId, String code, boolean senderFault) {
    public static Answer done(String position, String messageId) {
      return new Answer(Integer.parseInt(position), messageId, "", false);
    }

    public static Answer failed(String position, String code, @Nullable Boolean senderFault) {
      return new Answer(
          Integer.parseInt(position), null, String.valueOf(code), Boolean.TRUE.equals(senderFault));
    }
  }

  Resource resource();

  /** Returns the IAM action that {@link #send} needs. */
  String action();

  boolean isFifo();

  /** Returns the most bytes in a message. */
  int largestMessage();

  /** Returns the most bytes in all the messages of a batch. */
  int largestBatch();

  /** Makes one call, with entries numbered by position. Throws if the whole call fails. */
  List<Answer> send(List<Entry> batch);
}
