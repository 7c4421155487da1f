package dev.sluice.bench.harness;

import dev.sluice.bench.standin.Tally;
import java.time.Duration;

/** What happened over a stretch of a run, and the CPU time that it took. */
record Span(Tally tally, Duration consumerCpu, Duration compilerCpu, Duration standInCpu) {
  private static final double MOST_GROWTH = 1.02;
  private static final double MOST_COMPILING = 0.03;

  /**
   * Whether the rate has stopped rising. On one core a JVM can hold a steady, low rate for a long
   * while as its compiler takes half the time, so the compiler must have gone quiet too.
   */
  boolean isFlatAfter(Span earlier) {
    return deliveryRate() <= earlier.deliveryRate() * MOST_GROWTH
        && load(compilerCpu) <= MOST_COMPILING;
  }

  double seconds() {
    return tally.span().toNanos() / 1e9;
  }

  double load(Duration cpu) {
    return (double) cpu.toNanos() / tally.span().toNanos();
  }

  private double deliveryRate() {
    return tally.delivered() / seconds();
  }
}
