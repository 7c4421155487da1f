package dev.sluice.internal.handlers;

import dev.sluice.Message;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkLimits;
import dev.sluice.SinkRecord;
import dev.sluice.Subscriber.Pending;
import dev.sluice.internal.BinaryBodies;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A sink whose every write waits until a subscriber has taken its message and settled it. */
public final class PullSink implements Sink {
  private record Offer(Message message, CompletableFuture<Outcome> outcome) implements Pending {
    @Override
    public boolean settle(Outcome verdict) {
      return outcome.complete(Objects.requireNonNull(verdict, "outcome"));
    }
  }

  private final int concurrency;

  /** An empty element marks the end, and is put back for the next taker. */
  private final BlockingQueue<Optional<Pending>> offers = new LinkedBlockingQueue<>();

  private final Set<Offer> unsettled = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public PullSink(int concurrency) {
    this.concurrency = concurrency;
  }

  @Override
  public String name() {
    return "subscriber";
  }

  @Override
  public SinkLimits limits() {
    return SinkLimits.single(concurrency);
  }

  @Override
  public boolean needsAttributes() {
    return true;
  }

  @Override
  public List<Outcome> write(List<SinkRecord> records)
      throws InterruptedException, ExecutionException {
    Offer offer =
        new Offer(BinaryBodies.decode(records.getFirst().message()), new CompletableFuture<>());
    unsettled.add(offer);
    try {
      offers.add(Optional.of(offer));
      // Checked after offering, so that either this or the stop releases the offer.
      if (closed) {
        releaseUntaken();
      }
      return List.of(offer.outcome().get());
    } finally {
      // After an interrupt, a late settle must report that it came too late.
      offer.settle(Outcome.requeue());
      unsettled.remove(offer);
    }
  }

  public Optional<Pending> next(Duration timeout) throws InterruptedException {
    Optional<Pending> next =
        offers.poll(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    if (next != null && next.isEmpty()) {
      offers.add(next);
    }
    return Objects.requireNonNullElse(next, Optional.empty());
  }

  /** Releases the messages that nobody has taken. Those taken can still be settled. */
  public void stopOffering() {
    closed = true;
    releaseUntaken();
    offers.add(Optional.empty());
  }

  private void releaseUntaken() {
    for (Optional<Pending> offer : offers) {
      if (offer.isPresent() && offers.remove(offer)) {
        offer.get().settle(Outcome.requeue());
      }
    }
  }

  /** Releases every unsettled message. */
  @Override
  public void close() {
    stopOffering();
    unsettled.forEach(offer -> offer.settle(Outcome.requeue()));
  }
}
