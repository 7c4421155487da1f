package dev.sluice.bench.standin;

import java.time.Duration;

/**
 * What the stand-in serves, and how slowly.
 *
 * @param route where messages come from and go
 * @param sqsDelay the wait before each SQS reply
 * @param endpointDelay the wait before each reply of the endpoint
 * @param slowEvery one request in this many takes {@code slowDelay} instead; 0 for none
 * @param slowDelay the wait before a slow reply
 * @param bodyBytes the size of every body
 * @param fifoGroups the number of message groups; 0 for a standard queue
 * @param tricklePerSecond the rate at which messages are sent; 0 for an endless backlog
 */
public record Conditions(
    Route route,
    Duration sqsDelay,
    Duration endpointDelay,
    int slowEvery,
    Duration slowDelay,
    int bodyBytes,
    int fifoGroups,
    int tricklePerSecond) {

  public static final Conditions NO_DELAYS = delayed(Duration.ZERO, Duration.ZERO);
  public static final Conditions NETWORK = delayed(Duration.ofMillis(10), Duration.ofMillis(20));

  private static Conditions delayed(Duration sqs, Duration endpoint) {
    return new Conditions(Route.QUEUE_TO_ENDPOINT, sqs, endpoint, 0, Duration.ZERO, 1024, 0, 0);
  }

  public Conditions withRoute(Route other) {
    return new Conditions(
        other,
        sqsDelay,
        endpointDelay,
        slowEvery,
        slowDelay,
        bodyBytes,
        fifoGroups,
        tricklePerSecond);
  }

  public Conditions withSlowTail(int every, Duration delay) {
    return new Conditions(
        route, sqsDelay, endpointDelay, every, delay, bodyBytes, fifoGroups, tricklePerSecond);
  }

  public Conditions withBodyBytes(int bytes) {
    return new Conditions(
        route, sqsDelay, endpointDelay, slowEvery, slowDelay, bytes, fifoGroups, tricklePerSecond);
  }

  public Conditions withFifoGroups(int groups) {
    return new Conditions(
        route, sqsDelay, endpointDelay, slowEvery, slowDelay, bodyBytes, groups, tricklePerSecond);
  }

  public Conditions withTrickle(int perSecond) {
    return new Conditions(
        route, sqsDelay, endpointDelay, slowEvery, slowDelay, bodyBytes, fifoGroups, perSecond);
  }

  public boolean hasFifoQueue() {
    return fifoGroups > 0;
  }

  public boolean hasTrickle() {
    return tricklePerSecond > 0;
  }

  /** Whether the endpoint's delay, and so the concurrency, bounds the rate. */
  public boolean hasLimit() {
    return endpointDelay.isPositive() && !hasTrickle();
  }
}
