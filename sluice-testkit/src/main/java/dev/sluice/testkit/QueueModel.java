package dev.sluice.testkit;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one SQS queue, with the strict ones that emulators leave out: stale and expired
 * receipts, and the 12 hour cap. Times are nanoseconds on the caller's clock. Not thread-safe.
 */
public final class QueueModel {
  /** The queue's own visibility timeout. */
  public static final int DEFAULT_VISIBILITY_SECONDS = 30;

  private static final long TWELVE_HOURS = Duration.ofHours(12).toNanos();

  /** A message on the queue. */
  public static final class Stored {
    private final String id;
    private final String body;
    private final @Nullable String group;
    private int receiveCount;
    private long receivedAt;
    private long visibleAt;

    private Stored(String id, String body, @Nullable String group) {
      this.id = id;
      this.body = body;
      this.group = group;
    }

    public String id() {
      return id;
    }

    public String body() {
      return body;
    }

    public @Nullable String group() {
      return group;
    }

    public int receiveCount() {
      return receiveCount;
    }

    public long visibleAt() {
      return visibleAt;
    }

    @Override
    public String toString() {
      return id;
    }

    /** Returns the handle of the latest receive. */
    public String receipt() {
      return id + "/" + receiveCount;
    }
  }

  private final boolean fifo;
  private final Map<String, Stored> messages = new LinkedHashMap<>();
  private final List<Stored> redriven = new ArrayList<>();
  private int maxReceiveCount = Integer.MAX_VALUE;
  private int sent;

  public QueueModel(boolean fifo) {
    this.fifo = fifo;
  }

  /** Returns the id of the message that a receipt is for. */
  public static String idOf(String receipt) {
    return receipt.substring(0, Math.max(0, receipt.indexOf('/')));
  }

  /** Adds a message, and returns its id. */
  public String send(String body, @Nullable String group) {
    String id = "m" + sent++;
    messages.put(id, new Stored(id, body, group));
    return id;
  }

  /** Hides and returns up to {@code count} messages. */
  public List<Stored> receive(int count, int visibilitySeconds, long now) {
    if (maxReceiveCount != Integer.MAX_VALUE) {
      redrive(now);
    }
    List<Stored> taken = fifo ? nextOfFreeGroups(count, now) : nextVisible(count, now);
    taken.forEach(message -> hand(message, visibilitySeconds, now));
    return taken;
  }

  /** Sets a redrive policy, which moves a message away in place of one receive too many. */
  public void maxReceiveCount(int count) {
    maxReceiveCount = count;
  }

  /** Returns the messages that the redrive policy has moved. */
  public List<Stored> redriven() {
    return List.copyOf(redriven);
  }

  private void redrive(long now) {
    for (Stored message : List.copyOf(messages.values())) {
      if (message.visibleAt <= now && message.receiveCount >= maxReceiveCount) {
        redriven.add(messages.remove(message.id));
      }
    }
  }

  /** Hands out a hidden message once more, as a standard queue may. */
  public List<Stored> receiveDuplicate(int visibilitySeconds, long now) {
    List<Stored> taken =
        messages.values().stream().filter(each -> !fifo && each.visibleAt > now).limit(1).toList();
    taken.forEach(message -> hand(message, visibilitySeconds, now));
    return taken;
  }

  private List<Stored> nextVisible(int count, long now) {
    return messages.values().stream().filter(each -> each.visibleAt <= now).limit(count).toList();
  }

  /** A hidden message holds back those behind it, but not one in front that was released. */
  private List<Stored> nextOfFreeGroups(int count, long now) {
    Set<String> blocked = new HashSet<>();
    Map<String, List<Stored>> free = new LinkedHashMap<>();
    for (Stored message : messages.values()) {
      String group = String.valueOf(message.group);
      if (message.visibleAt > now) {
        blocked.add(group);
      } else if (!blocked.contains(group)) {
        free.computeIfAbsent(group, ignored -> new ArrayList<>()).add(message);
      }
    }
    return free.values().stream().flatMap(List::stream).limit(count).toList();
  }

  private static void hand(Stored message, int visibilitySeconds, long now) {
    message.receiveCount++;
    message.receivedAt = now;
    message.visibleAt = now + Duration.ofSeconds(visibilitySeconds).toNanos();
  }

  /** Returns whether SQS reports success. With a stale receipt that need not remove anything. */
  public boolean delete(String receipt, long now) {
    Stored message = live(receipt, now);
    if (message != null) {
      messages.remove(message.id);
    }
    return message != null || !fifo;
  }

  /** Returns whether SQS reports success. */
  public boolean changeVisibility(String receipt, int seconds, long now) {
    Stored message = live(receipt, now);
    long visibleAt = now + Duration.ofSeconds(seconds).toNanos();
    if (message == null || seconds < 0 || visibleAt > message.receivedAt + TWELVE_HOURS) {
      return false;
    }
    message.visibleAt = visibleAt;
    return true;
  }

  private @Nullable Stored live(String receipt, long now) {
    Stored message = messages.get(idOf(receipt));
    boolean latest = message != null && message.receipt().equals(receipt);
    return message != null && latest && (!fifo || now < message.visibleAt) ? message : null;
  }

  public boolean contains(String id) {
    return messages.containsKey(id);
  }

  /** Returns the messages that have not been deleted, in the order sent. */
  public Collection<Stored> messages() {
    return Collections.unmodifiableCollection(messages.values());
  }
}
