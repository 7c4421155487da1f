package dev.sluice.cli.runtime;

import dev.sluice.Decoder;
import dev.sluice.Relay;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;
import dev.sluice.Summary;
import dev.sluice.cli.config.model.AwsConfig;
import dev.sluice.cli.config.model.Config;
import dev.sluice.cli.config.model.PipelineConfig;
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
      List<Relay.Builder> relays =
          pipelines.stream().map(pipeline -> describe(pipeline, resources)).toList();
      Sinks sinks = new Sinks(new Auths(config.auth()));
      for (int i = 0; i < pipelines.size(); i++) {
        pipelines.get(i).sinks().stream()
            .map(sinks::open)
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

  private static Relay.Builder describe(PipelineConfig pipeline, Resources resources) {
    SourceConfig source = pipeline.source();
    SqsQueue queue =
        SqsQueue.of(source.queueUrl()).waitTime(source.waitTime()).visibility(source.visibility());
    Relay.Builder relay =
        resources
            .keep(broker(source.aws(), queue, resources).connect())
            .relay(queue)
            .decoder(source.includeMetadata() ? Decoder.jsonWithMetadata() : Decoder.json());
    source.batchSize().ifPresent(relay::batchSize);
    source.maxMessages().ifPresent(relay::maxMessages);
    source.idleTimeout().ifPresent(relay::idleTimeout);
    pipeline.backoff().ifPresent(relay::backoff);
    return relay;
  }

  private static SqsBroker broker(AwsConfig aws, SqsQueue queue, Resources resources) {
    SqsBroker broker =
        SqsBroker.create()
            .credentials(
                new Credentials(resources).open(aws.credentials(), aws.region().or(queue::region)));
    broker = aws.region().map(broker::region).orElse(broker);
    return aws.endpoint().map(broker::endpoint).orElse(broker);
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
