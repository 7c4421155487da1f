package dev.sluice.bench.result;

import org.jspecify.annotations.Nullable;

/**
 * One measuring window. A message counts when it has been delivered and deleted, or published.
 *
 * @param warmUpSeconds how long the consumer ran before the window
 * @param flat whether the warm-up saw the rate level off
 * @param seconds the window's length
 * @param messages the messages in the window
 * @param messagesPerSecond their rate
 * @param cpuMicrosPerMessage the consumer's CPU time, user and system
 * @param meanEndpointMillis the time that a request spent at the endpoint
 * @param shareOfLimit the rate over concurrency / mean endpoint time, where that bounds it
 * @param sqsRequestsPerMessage calls of every kind
 * @param peakResidentMegabytes over the consumer's whole life
 * @param standInLoad the share of its core that the stand-in used
 * @param p99LatencyMillis from send to confirmation, for a trickle
 */
public record Figures(
    double warmUpSeconds,
    boolean flat,
    double seconds,
    long messages,
    double messagesPerSecond,
    double cpuMicrosPerMessage,
    double meanEndpointMillis,
    @Nullable Double shareOfLimit,
    double sqsRequestsPerMessage,
    double peakResidentMegabytes,
    double standInLoad,
    @Nullable Double p99LatencyMillis) {

  /** If so, the rate says more about the stand-in than about the consumer. */
  public boolean saturatedStandIn() {
    return standInLoad >= 0.9;
  }
}
