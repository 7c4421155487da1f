package dev.sluice.bench.contender;

import dev.sluice.bench.peer.BareLoop;
import dev.sluice.bench.peer.BarePublisher;
import dev.sluice.bench.result.Row;
import dev.sluice.bench.workload.Workload;

/** The bare loop that suits the route. */
record Floor() implements Contender {
  @Override
  public String name() {
    return Row.BARE_LOOP;
  }

  @Override
  public String description() {
    return "The floor: an AWS SDK loop with no renewal, retry or ordering";
  }

  @Override
  public boolean supports(Workload workload) {
    return !workload.conditions().hasFifoQueue();
  }

  @Override
  public ProcessBuilder command(Assignment assignment) {
    boolean publishes = assignment.workload().conditions().route().startsAtPublisher();
    return Jvm.command(publishes ? BarePublisher.class : BareLoop.class, assignment);
  }
}
