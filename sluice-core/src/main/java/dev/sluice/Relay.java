package dev.sluice;

import static dev.sluice.internal.Arguments.atLeast;
import static dev.sluice.internal.Arguments.within;

import dev.sluice.internal.ledger.Settings;
import dev.sluice.internal.runtime.Runner;
import dev.sluice.internal.sqs.SqsClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves messages from one queue to its sinks, and deletes each message only after every sink has
 * confirmed it. Runs in the background; every method is safe to call from any thread.
 */
public final class Relay implements AutoCloseable {
  private final Runner runner;

  private Relay(Runner runner) {
    this.runner = runner;
  }

  /** Returns the counts so far. */
  public Stats stats() {
    return runner.stats();
  }

  /**
   * Begins a clean stop and returns: nothing more is received, what has not started is released,
   * and what has started is finished and deleted.
   */
  public void stop() {
    runner.stop();
  }

  /** Waits until the relay has ended, by a stop, a limit or a fatal error. */
  public Summary await() {
    return runner.await();
  }

  /** Stops the relay and waits for it, no longer than its stop deadline. */
  @Override
  public void close() {
    stop();
    await();
  }

  /** Describes a relay. A bad value is refused at once. */
  public static final class Builder {
    private static final Duration YEAR = Duration.ofDays(365);

    private final SqsClients clients;
    private final SqsQueue queue;
    private final List<Sink> sinks = new ArrayList<>();
    private Decoder decoder = Decoder.json();
    private int batchSize = Integer.MAX_VALUE;
    private long maxMessages;
    private Duration idleTimeout = Duration.ZERO;
    private Backoff backoff = Backoff.doubling(Duration.ofSeconds(5), Duration.ofMinutes(15));
    private Duration stopDeadline = Duration.ofSeconds(25);

    Builder(SqsClients clients, SqsQueue queue) {
      this.clients = clients;
      this.queue = queue;
    }

    /** Adds a sink. With several, every one must confirm a message. */
    public Builder to(Sink sink) {
      sinks.add(sink);
      return this;
    }

    /** Sets how messages become records. The default is {@link Decoder#json}. */
    public Builder decoder(Decoder decoder) {
      this.decoder = decoder;
      return this;
    }

    /** Caps the records that any sink gets at once, below the sink's own limit. */
    public Builder batchSize(int records) {
      this.batchSize = atLeast("batchSize", records, 1);
      return this;
    }

    /** Ends the relay once it has taken and settled this many distinct messages. */
    public Builder maxMessages(long count) {
      this.maxMessages = atLeast("maxMessages", count, 1L);
      return this;
    }

    /** Ends the relay after this long with no new message and nothing to do. */
    public Builder idleTimeout(Duration timeout) {
      this.idleTimeout = within("idleTimeout", timeout, Duration.ofSeconds(1), YEAR);
      return this;
    }

    /**
     * Sets how long a failed message stays hidden, by its receive count. The default starts at 5
     * seconds and doubles to 15 minutes.
     */
    public Builder backoff(Backoff backoff) {
      this.backoff = backoff;
      return this;
    }

    /** Sets how long a stop may take before running writes are cut off. The default is 25 s. */
    public Builder stopDeadline(Duration deadline) {
      this.stopDeadline = within("stopDeadline", deadline, Duration.ofSeconds(1), YEAR);
      return this;
    }

    /**
     * Starts the relay. A missing queue, missing credentials or a refused permission ends it at
     * once, with a {@link Summary#problem}.
     *
     * @throws SluiceException if no region can be found for the queue
     */
    public Relay start() {
      if (sinks.isEmpty()) {
        throw new IllegalStateException("a relay needs a sink: call to(sink) before start()");
      }
      Settings settings =
          new Settings(
              queue.url().isFifo(),
              queue.waitTime(),
              queue.visibility(),
              batchSize,
              maxMessages,
              idleTimeout,
              backoff,
              stopDeadline);
      return new Relay(Runner.start(clients, queue.url(), settings, decoder, List.copyOf(sinks)));
    }
  }
}
