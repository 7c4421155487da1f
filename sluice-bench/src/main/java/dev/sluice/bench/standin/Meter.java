package dev.sluice.bench.standin;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Counts what happens between one tally and the next. */
final class Meter {
  private final List<Long> latencyNanos = new ArrayList<>();
  private long since = System.nanoTime();
  private long delivered;
  private long deleted;
  private long sqsRequests;
  private long endpointNanos;

  void delivered(long nanosAtEndpoint) {
    delivered++;
    endpointNanos += nanosAtEndpoint;
  }

  void latency(long nanos) {
    latencyNanos.add(nanos);
  }

  void deleted() {
    deleted++;
  }

  void sqsRequest() {
    sqsRequests++;
  }

  Tally take() {
    long now = System.nanoTime();
    Duration meanEndpointTime = Duration.ofNanos(endpointNanos / Math.max(1, delivered));
    var tally =
        new Tally(
            Duration.ofNanos(now - since),
            delivered,
            deleted,
            sqsRequests,
            meanEndpointTime,
            p99Latency());
    since = now;
    delivered = 0;
    deleted = 0;
    sqsRequests = 0;
    endpointNanos = 0;
    latencyNanos.clear();
    return tally;
  }

  private Optional<Duration> p99Latency() {
    if (latencyNanos.isEmpty()) {
      return Optional.empty();
    }
    Collections.sort(latencyNanos);
    int rank = Math.ceilDiv(latencyNanos.size() * 99, 100);
    return Optional.of(Duration.ofNanos(latencyNanos.get(rank - 1)));
  }
}
