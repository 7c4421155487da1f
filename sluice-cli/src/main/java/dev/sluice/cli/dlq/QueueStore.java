package dev.sluice.cli.dlq;

import dev.sluice.DeadLetter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.sqs.model.Message;

/** The dead letters on a queue. Each stays hidden until it is removed or the scan ends. */
public final class QueueStore implements Store {
  /** How long a message stays hidden after the process is killed. */
  public static final Duration LEASE = Duration.ofSeconds(60);

  /** Even a long poll can come back empty from a queue that is not. */
  private static final int EMPTY_REPLIES = 3;

  /**
   * The bounds of a scan.
   *
   * @param mostHeld it ends when it holds this many messages
   * @param expected roughly how many messages there are
   * @param sentBefore later messages are passed over, as they may be the replay's own, failed again
   */
  public record Scan(int mostHeld, long expected, Duration lease, Instant sentBefore) {}

  private final QueueCalls queue;
  private final Scan scan;
  private final Listener listener;
  private final Held held;
  private long seen;
  private long tooNew;
  private int emptyReplies;

  /** Begins a scan. */
  public QueueStore(QueueCalls queue, Scan scan, Listener listener) {
    this.queue = queue;
    this.scan = scan;
    this.listener = listener;
    this.held = new Held(queue, scan.lease(), listener);
  }

  @Override
  public Optional<List<Found>> next() {
    int room = Math.min(QueueCalls.BATCH, scan.mostHeld() - held.size());
    if (room <= 0) {
      listener.partial(
          "the scan ended at its limit of "
              + scan.mostHeld()
              + " held messages; --scan-limit raises it");
      return Optional.empty();
    }
    if (emptyReplies == EMPTY_REPLIES) {
      if (queue.name().endsWith(".fifo") && held.size() > 0) {
        listener.partial(
            "the view is partial: a FIFO queue shows no more of a group while one of its messages is held");
      }
      return Optional.empty();
    }
    List<Message> fresh = new ArrayList<>();
    for (Message message : queue.receive(room, scan.lease())) {
      if (held.add(message.messageId(), message.receiptHandle())) {
        fresh.add(message);
      }
    }
    emptyReplies = fresh.isEmpty() ? emptyReplies + 1 : 0;
    seen += fresh.size();
    return Optional.of(fresh.stream().map(this::read).flatMap(Optional::stream).toList());
  }

  private Optional<Found> read(Message message) {
    try {
      if (QueueLetters.sentAt(message).isAfter(scan.sentBefore())) {
        tooNew++;
        return Optional.empty();
      }
      DeadLetter letter = QueueLetters.read(message, queue.url());
      return Optional.of(new Found(letter, queue.name(), message.messageId(), letter::toJson));
    } catch (IllegalArgumentException e) {
      listener.unreadable(queue.name() + ":" + message.messageId(), String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  @Override
  public void remove(List<Found> letters) {
    held.delete(letters.stream().map(Found::key).toList());
  }

  @Override
  public double share() {
    return (double) seen / Math.max(seen + 1, scan.expected());
  }

  @Override
  public void close() {
    held.close();
    if (tooNew > 0) {
      listener.partial(tooNew + " messages arrived after the start, and stay for the next run");
    }
  }
}
