package dev.sluice.cli.config.model;

import dev.sluice.Backoff;
import java.util.List;
import java.util.Optional;

/**
 * One queue and its sinks.
 *
 * @param backoff how long a failed message stays hidden, if not the library's default
 */
public record PipelineConfig(
    String name, SourceConfig source, List<SinkConfig> sinks, Optional<Backoff> backoff) {
  PipelineConfig withoutStopKeys() {
    return new PipelineConfig(name, source.withoutStopKeys(), sinks, backoff);
  }
}
