package dev.sluice.bench.workload;

import dev.sluice.bench.scoring.Target;
import dev.sluice.bench.standin.Conditions;
import java.util.List;

/**
 * One row of the benchmark.
 *
 * @param name what the command line calls it
 * @param title what the report calls it
 * @param conditions what the stand-in serves
 * @param concurrency the most requests allowed at the endpoint at once; on other routes, messages
 *     in flight
 * @param tuned false to run each contender with its default settings
 * @param targets what Sluice should reach
 */
public record Workload(
    String name,
    String title,
    Conditions conditions,
    int concurrency,
    boolean tuned,
    List<Target> targets) {

  /** The default of both Sluice and Spring. */
  private static final int DEFAULT_CONCURRENCY = 10;

  static Workload tunedTo(
      int concurrency, String name, String title, Conditions conditions, Target... targets) {
    return new Workload(name, title, conditions, concurrency, true, List.of(targets));
  }

  static Workload withDefaults(
      String name, String title, Conditions conditions, Target... targets) {
    return new Workload(name, title, conditions, DEFAULT_CONCURRENCY, false, List.of(targets));
  }
}
