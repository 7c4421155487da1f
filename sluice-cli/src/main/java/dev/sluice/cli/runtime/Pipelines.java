package dev.sluice.cli.runtime;

import dev.sluice.DeadLetters;
import dev.sluice.Decoder;
import dev.sluice.Relay;
import dev.sluice.Sink;
import dev.sluice.SqsQueue;
import dev.sluice.Summary;
import dev.sluice.cli.config.model.Config;
import dev.sluice.cli.config.model.DeadLetterConfig;
import dev.sluice.cli.config.model.PipelineConfig;
import dev.sluice.cli.config.model.SinkConfig;
import dev.sluice.cli.config.model.SourceConfig;
import dev.sluice.cli.output.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs the pipelines of a config, from the first credential to the last closed sink. */
public final class Pipelines {
  /** How one pipeline ended. */
  public record Result(PipelineConfig pipeline, Summary summary, Duration elapsed) {}

  private Pipelines() {}

  /**
   * Returns when every pipeline has ended. A problem in one stops the others cleanly.
   *
   * @throws StartException if credentials or a file cannot be had; no message has been taken
   */
  public static List<Result> run(Config config, StopRequest stop, Secrets secrets) {
    List<PipelineConfig> pipelines = config.pipelines();
    try (Resources resources = new Resources()) {
      // Credentials come first, as opening a sink can empty a file.
      Brokers brokers = new Brokers(resources);
      pipelines.forEach(pipeline -> brokers.of(pipeline.source()));
      Sinks sinks = new Sinks(new Auths(config.auth()), brokers);
      List<Relay.Builder> relays = new ArrayList<>();
      for (PipelineConfig pipeline : pipelines) {
        SourceConfig source = pipeline.source();
        SqsQueue queue = queue(pipeline);
        if (pipeline.deadLetters().isPresent()) {
          DeadLetterConfig dlq = pipeline.deadLetters().get();
          Sink sink = resources.keep(sinks.openForDeadLetters(dlq.sink(), source));
          queue =
              queue.deadLetters(
                  deadLetters(sink, dlq, source)
                      .pipeline(secrets.mask(pipeline.name()))
                      .masking(secrets::mask));
        }
        Relay.Builder relay = brokers.of(source).relay(queue).decoder(decoder(pipeline));
        source.batchSize().ifPresent(relay::batchSize);
        source.maxMessages().ifPresent(relay::maxMessages);
        source.idleTimeout().ifPresent(relay::idleTimeout);
        pipeline.sinks().forEach(sink -> relay.to(resources.keep(sinks.open(sink, source))));
        relays.add(relay);
      }
      List<CompletableFuture<Result>> results = new ArrayList<>();
      for (int i = 0; i < pipelines.size(); i++) {
        results.add(watch(pipelines.get(i), resources.keep(relays.get(i).start()), stop));
      }
      return results.stream().map(CompletableFuture::join).toList();
    }
  }

  private static SqsQueue queue(PipelineConfig pipeline) {
    SourceConfig source = pipeline.source();
    SqsQueue plain =
        SqsQueue.ofUrl(source.queueUrl())
            .waitTime(source.waitTime())
            .visibility(source.visibility());
    SqsQueue queue =
        pipeline
            .pause()
            .map(pause -> plain.pauseAfter(pause.failures(), pause.longestGap()))
            .orElse(plain);
    queue = pipeline.backoff().map(queue::backoff).orElse(queue);
    return source.unwrapSns() ? queue.unwrapSns() : queue;
  }

  private static DeadLetters deadLetters(Sink sink, DeadLetterConfig config, SourceConfig source) {
    DeadLetters letters = DeadLetters.to(sink).maxAttempts(config.maxAttempts());
    letters = config.maxInAll().map(letters::maxInAll).orElse(letters);
    if (config.maxInAPage().isPresent()) {
      // With no cap on a batch, the whole run is one page.
      letters =
          letters.maxInAPage(
              config.maxInAPage().get(), source.batchSize().orElse(Integer.MAX_VALUE));
    }
    return config.holdGroups() ? letters.holdGroups() : letters;
  }

  /** Returns how the pipeline makes records of its messages. */
  public static Decoder decoder(PipelineConfig pipeline) {
    if (pipeline.source().includeMetadata()) {
      return Decoder.jsonWithMetadata();
    }
    return pipeline.sinks().stream().anyMatch(SinkConfig::needsJson)
        ? Decoder.json()
        : Decoder.raw();
  }

  private static CompletableFuture<Result> watch(
      PipelineConfig pipeline, Relay relay, StopRequest stop) {
    long started = System.nanoTime();
    stop.whenMade(relay::stop);
    return CompletableFuture.supplyAsync(
        () -> {
          Summary summary = relay.await();
          if (summary.problem().isPresent()) {
            stop.make();
          }
          return new Result(pipeline, summary, Duration.ofNanos(System.nanoTime() - started));
        },
        Thread::startVirtualThread);
  }
}
