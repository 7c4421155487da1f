package dev.sluice.cli.command;

import dev.sluice.cli.dlq.Mover;
import dev.sluice.cli.dlq.Pass;
import dev.sluice.cli.dlq.Route;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The options of the dlq commands that remove dead letters. */
final class DlqMoveOptions {
  @Option(names = "--dry-run", description = "Count what would go. Sends and removes nothing.")
  boolean dryRun;

  @Option(names = "--rate", paramLabel = "NUMBER", description = "The most dead letters a second.")
  private double rate = Double.POSITIVE_INFINITY;

  @Option(
      names = "--limit",
      paramLabel = "COUNT",
      description = "Only the first so many that match.")
  private long limit = Long.MAX_VALUE;

  /** Returns the job that moves dead letters along the routes, and gives the routes' names. */
  Function<Pass, List<String>> job(Route.Chooser routes) {
    if (!(rate >= 0.001)) {
      throw new UsageException("--rate takes 0.001 or more");
    }
    if (limit < 1) {
      throw new UsageException("--limit takes 1 or more");
    }
    return pass -> {
      Mover mover = new Mover(pass, routes, rate, dryRun);
      pass.forEach(limit, mover::move);
      return mover.destinations();
    };
  }
}
