package dev.sluice.cli.runtime;

import dev.sluice.Decoder;
import dev.sluice.Relay;
import dev.sluice.SqsQueue;
import dev.sluice.Summary;
import dev.sluice.cli.config.model.Config;
import dev.sluice.cli.config.model.PipelineConfig;
import dev.sluice.cli.config.model.SinkConfig;
import dev.sluice.cli.config.model.SourceConfig;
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
  public static List<Result> run(Config config, StopRequest stop) {
    List<PipelineConfig> pipelines = config.pipelines();
    try (Resources resources = new Resources()) {
      // Credentials come first, as opening a sink can empty a file.
      Brokers brokers = new Brokers(resources);
      List<Relay.Builder> relays =
          pipelines.stream().map(pipeline -> describe(pipeline, brokers)).toList();
      Sinks sinks = new Sinks(new Auths(config.auth()), brokers);
      for (int i = 0; i < pipelines.size(); i++) {
        PipelineConfig pipeline = pipelines.get(i);
        pipeline.sinks().stream()
            .map(sink -> sinks.open(sink, pipeline.source()))
            .map(resources::keep)
            .forEach(relays.get(i)::to);
      }

      List<CompletableFuture<Result>> results = new ArrayList<>();
      for (int i = 0; i < pipelines.size(); i++) {
        results.add(watch(pipelines.get(i), resources.keep(relays.get(i).start()), stop));
      }
      return results.stream().map(CompletableFuture::join).toList();
    }
  }

  private static Relay.Builder describe(PipelineConfig pipeline, Brokers brokers) {
    SourceConfig source = pipeline.source();
    SqsQueue queue =
        SqsQueue.ofUrl(source.queueUrl())
            .waitTime(source.waitTime())
            .visibility(source.visibility());
    queue = pipeline.backoff().map(queue::backoff).orElse(queue);
    Relay.Builder relay =
        brokers
            .of(source)
            .relay(source.unwrapSns() ? queue.unwrapSns() : queue)
            .decoder(decoder(pipeline));
    source.batchSize().ifPresent(relay::batchSize);
    source.maxMessages().ifPresent(relay::maxMessages);
    source.idleTimeout().ifPresent(relay::idleTimeout);
    return relay;
  }

  private static Decoder decoder(PipelineConfig pipeline) {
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
