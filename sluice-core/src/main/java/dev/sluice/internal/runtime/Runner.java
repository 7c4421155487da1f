package dev.sluice.internal.runtime;

import dev.sluice.Decoder;
import dev.sluice.Outcome;
import dev.sluice.Sink;
import dev.sluice.SinkRecord;
import dev.sluice.Stats;
import dev.sluice.Summary;
import dev.sluice.internal.Text;
import dev.sluice.internal.delivery.Write;
import dev.sluice.internal.engine.Commands;
import dev.sluice.internal.engine.Engine;
import dev.sluice.internal.engine.Poll;
import dev.sluice.internal.ledger.ByteBudget;
import dev.sluice.internal.ledger.ReceiptCall;
import dev.sluice.internal.ledger.Settings;
import dev.sluice.internal.sqs.QueueClient;
import dev.sluice.internal.sqs.QueueUrl;
import dev.sluice.internal.sqs.SqsClients;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Drives an engine with real threads, a real clock and a real queue. */
public final class Runner implements Commands {
  /** A quarter of the heap, because a reply takes several times its size while it is parsed. */
  private static final ByteBudget PROCESS_BUDGET =
      new ByteBudget(Math.min(Runtime.getRuntime().maxMemory() / 4, 512L << 20));

  private final ByteBudget.Share bytes = PROCESS_BUDGET.newShare();
  private final Engine engine;
  private final QueueCalls queue;
  private final List<SinkCalls> sinks;
  private final Mailbox mailbox;
  private final Alarm alarm;
  private final CallThreads queueThreads = new CallThreads();
  private final ExecutorService sinkThreads = Executors.newVirtualThreadPerTaskExecutor();
  private final CompletableFuture<Summary> summary = new CompletableFuture<>();

  private Runner(
      SqsClients clients, QueueUrl url, Settings settings, Decoder decoder, List<Sink> sinks) {
    boolean attributes =
        decoder.needsAttributes() || sinks.stream().anyMatch(Sink::needsAttributes);
    QueueClient client = new QueueClient(clients, url, settings.visibility(), attributes);
    this.queue = new QueueCalls(client, url, decoder, bytes);
    this.sinks = sinks.stream().map(sink -> new SinkCalls(sink, url.name())).toList();
    this.engine = new Engine(settings, sinks, bytes, new SplittableRandom(), this);
    this.mailbox = new Mailbox(this::advance, this::crash);
    this.alarm = new Alarm("sluice-" + url.name(), () -> mailbox.post(() -> {}));
  }

  public static Runner start(
      SqsClients clients, QueueUrl url, Settings settings, Decoder decoder, List<Sink> sinks) {
    Runner runner = new Runner(clients, url, settings, decoder, sinks);
    runner.alarm.start();
    return runner;
  }

  public Stats stats() {
    return engine.stats();
  }

  public void stop() {
    post(Engine::stop);
  }

  public Summary await() {
    return summary.join();
  }

  private void post(QueueCalls.Event event) {
    mailbox.post(() -> event.tell(engine, alarm.now()));
  }

  private void advance() {
    if (!summary.isDone()) {
      alarm.ringBy(engine.advance(alarm.now()));
    }
  }

  @Override
  public void receive(Poll poll) {
    queueThreads.forReceive(alarm.now()).execute(() -> post(queue.receive(poll)));
  }

  @Override
  public void send(ReceiptCall call) {
    queueThreads.forBatch(call).execute(() -> post(queue.send(call)));
  }

  @Override
  public void write(Write write) {
    List<SinkRecord> records = write.records();
    sinkThreads.execute(
        () -> {
          List<Outcome> outcomes = sinks.get(write.sink()).write(records);
          post((engine, now) -> engine.written(write, outcomes, now));
        });
  }

  @Override
  public void interruptWrites() {
    sinkThreads.shutdownNow();
  }

  @Override
  public void end(Summary result) {
    alarm.close();
    sinkThreads.shutdownNow();
    queueThreads.close();
    bytes.close();
    summary.complete(
        new Summary(result.stats(), result.undelivered(), result.problem().map(Text::printable)));
  }

  /** The ledger can no longer be trusted, so nothing more is deleted; what it held comes again. */
  private void crash(Throwable error) {
    if (!summary.isDone()) {
      Warnings.LOG.error("the engine failed", error);
      end(new Summary(stats(), 0, Optional.of("the engine failed: " + error)));
    }
  }
}
