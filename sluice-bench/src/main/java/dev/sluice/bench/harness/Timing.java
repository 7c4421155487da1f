package dev.sluice.bench.harness;

import java.time.Duration;

/**
 * How long each run takes.
 *
 * @param leastWarmUp the warm-up goes on for this long even when the rate is flat
 * @param mostWarmUp the warm-up ends after this long even when it is not
 * @param window the time measured
 */
public record Timing(Duration leastWarmUp, Duration mostWarmUp, Duration window) {}
