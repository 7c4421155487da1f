package dev.sluice.bench.contender;

import dev.sluice.bench.workload.Workload;
import java.io.IOException;

/** A program that moves messages along a workload's route until it gets SIGTERM. */
public interface Contender {
  String name();

  String description();

  default boolean supports(Workload workload) {
    return true;
  }

  /** Does once, before any run, whatever must stay out of the measurement. */
  default void prepare() throws IOException, InterruptedException {}

  /** The consumer must be this very process, not a child of it: its id is what gets measured. */
  ProcessBuilder command(Assignment assignment) throws IOException;
}
