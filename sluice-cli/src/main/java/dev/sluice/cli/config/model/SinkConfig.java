package dev.sluice.cli.config.model;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** A destination. */
public sealed interface SinkConfig {
  /** Returns the name of the sink's type. */
  String type();

  /** Returns whether the destination's records must be JSON, and not just any body. */
  default boolean needsJson() {
    return !(this instanceof Sqs || this instanceof Sns);
  }

  /**
   * An HTTP endpoint.
   *
   * @param arraySize the most records in a request, if they are sent as arrays
   */
  record Http(
      URI url,
      String method,
      AuthConfig auth,
      Optional<Integer> arraySize,
      int maxRetries,
      int concurrency,
      Optional<Duration> timeout,
      Optional<Duration> connectTimeout)
      implements SinkConfig {
    @Override
    public String type() {
      return "http";
    }
  }

  /** How a sink reaches AWS. Region and credentials that are absent are the source's. */
  record Aws(
      Optional<String> region, Optional<URI> endpoint, Optional<CredentialsConfig> credentials) {}

  /** Another queue. */
  record Sqs(String queueUrl, Aws aws) implements SinkConfig {
    @Override
    public String type() {
      return "sqs";
    }
  }

  /** A topic, by its name or ARN. */
  record Sns(String topic, Aws aws) implements SinkConfig {
    @Override
    public String type() {
      return "sns";
    }
  }

  /** A file with one record a line. */
  record JsonLines(Path path, boolean append) implements SinkConfig {
    @Override
    public String type() {
      return "jsonl";
    }
  }

  /** A standard stream, with one record a line. */
  record Stdout(boolean toStderr) implements SinkConfig {
    @Override
    public String type() {
      return "stdout";
    }
  }
}
