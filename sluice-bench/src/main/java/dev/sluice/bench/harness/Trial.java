package dev.sluice.bench.harness;

import dev.sluice.bench.result.Figures;
import dev.sluice.bench.standin.StandIn;
import dev.sluice.bench.standin.Tally;
import dev.sluice.bench.workload.Workload;
import java.io.IOException;
import java.time.Duration;

/** Warms up a running consumer, and measures it. */
record Trial(Workload workload, StandIn standIn, ConsumerProcess consumer, Timing timing) {
  private static final Duration START_DEADLINE = Duration.ofSeconds(60);
  private static final Duration START_CHECK = Duration.ofMillis(100);
  private static final Duration WARM_UP_STEP = Duration.ofSeconds(4);

  private record WarmUp(Duration time, boolean flat) {}

  Figures measure() throws IOException, InterruptedException {
    awaitFirstDelivery();
    WarmUp warmUp = warmUp();
    Span window = watch(timing.window());
    if (finished(window.tally()) == 0 || window.tally().delivered() == 0) {
      throw new IOException("no message went all the way in the measuring window");
    }
    return figures(warmUp, window);
  }

  private void awaitFirstDelivery() throws IOException, InterruptedException {
    Duration waited = Duration.ZERO;
    while (standIn.takeTally().delivered() == 0) {
      if (waited.compareTo(START_DEADLINE) >= 0) {
        throw new IOException("delivered nothing in its first " + waited.toSeconds() + " s");
      }
      consumer.letRun(START_CHECK);
      waited = waited.plus(START_CHECK);
    }
  }

  private WarmUp warmUp() throws IOException, InterruptedException {
    Duration spent = Duration.ZERO;
    Span previous = null;
    boolean flat = false;
    while (spent.compareTo(flat ? timing.leastWarmUp() : timing.mostWarmUp()) < 0) {
      Duration left = timing.mostWarmUp().minus(spent);
      Duration step = left.compareTo(WARM_UP_STEP) < 0 ? left : WARM_UP_STEP;
      Span latest = watch(step);
      flat = previous != null && latest.isFlatAfter(previous);
      previous = latest;
      spent = spent.plus(step);
    }
    return new WarmUp(spent, flat);
  }

  private Span watch(Duration time) throws IOException, InterruptedException {
    Proc proc = consumer.proc();
    Duration compilerBefore = proc.compilerTime();
    standIn.takeTally();
    Duration consumerBefore = proc.cpuTime();
    Duration standInBefore = Proc.SELF.cpuTime();
    consumer.letRun(time);
    Tally tally = standIn.takeTally();
    Duration consumerCpu = proc.cpuTime().minus(consumerBefore);
    Duration standInCpu = Proc.SELF.cpuTime().minus(standInBefore);
    return new Span(tally, consumerCpu, proc.compilerTime().minus(compilerBefore), standInCpu);
  }

  private Figures figures(WarmUp warmUp, Span window) throws IOException {
    Tally tally = window.tally();
    long messages = finished(tally);
    double rate = messages / window.seconds();
    double endpointMillis = millis(tally.meanEndpointTime());
    double limit = workload.concurrency() * 1000 / endpointMillis;
    return new Figures(
        millis(warmUp.time()) / 1000,
        warmUp.flat(),
        window.seconds(),
        messages,
        rate,
        millis(window.consumerCpu()) * 1000 / messages,
        endpointMillis,
        workload.conditions().hasLimit() ? rate / limit : null,
        (double) tally.sqsRequests() / messages,
        consumer.proc().peakResidentMegabytes(),
        window.load(window.standInCpu()),
        tally.p99Latency().map(Trial::millis).orElse(null));
  }

  private long finished(Tally tally) {
    return workload.conditions().route().startsAtPublisher() ? tally.delivered() : tally.deleted();
  }

  private static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }
}
