package dev.sluice.cli.config.model;

import dev.sluice.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One queue and its sinks.
 *
 * @param backoff how long a failed message stays hidden, if not the library's default
 * @param pause when a failing destination pauses the queue, if not the library's default
 */
public record PipelineConfig(
    String name,
    SourceConfig source,
    List<SinkConfig> sinks,
    Optional<DeadLetterConfig> deadLetters,
    Optional<Backoff> backoff,
    Optional<Pause> pause) {

  /** After how many failures in a row to pause, and the longest gap between probes. */
  public record Pause(int failures, Duration longestGap) {}

  /** Returns the sinks, and then the dead-letter sink if there is one. */
  public Stream<SinkConfig> everySink() {
    return Stream.concat(sinks.stream(), deadLetters.map(DeadLetterConfig::sink).stream());
  }

  PipelineConfig withoutStopKeys() {
    return new PipelineConfig(name, source.withoutStopKeys(), sinks, deadLetters, backoff, pause);
  }
}
