package dev.sluice.bench.scoring;

import dev.sluice.bench.result.Figures;
import dev.sluice.bench.result.Row;
import dev.sluice.bench.scoring.Verdict.Status;
import java.util.Locale;
import java.util.Optional;

/** A percentage of the bare loop's speed, for the workloads that have no other peer. */
public record ShareOfBareLoop(int leastPercent) implements Target {
  @Override
  public Verdict judge(Figures sluice, Row row) {
    String target = leastPercent + "% of the bare loop";
    Optional<Figures> floor = row.figures(Row.BARE_LOOP);
    if (floor.isEmpty()) {
      return new Verdict(target, "nothing to compare with", Status.UNDECIDED);
    }
    double percent = 100 * row.speed(sluice) / row.speed(floor.get());
    String basis = row.saturatedStandIn() ? " (by CPU time)" : "";
    return new Verdict(
        target,
        String.format(Locale.ROOT, "%.1f%%", percent) + basis,
        Status.of(percent >= leastPercent));
  }
}
