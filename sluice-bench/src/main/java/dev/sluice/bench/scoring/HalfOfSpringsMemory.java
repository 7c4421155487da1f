package dev.sluice.bench.scoring;

import dev.sluice.bench.result.Figures;
import dev.sluice.bench.result.Row;
import dev.sluice.bench.scoring.Verdict.Status;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Half of Spring's peak resident memory, or 1.25 times the bare loop's if that is more. */
public record HalfOfSpringsMemory() implements Target {
  private static final double FLOOR_MARK = 1.25;

  @Override
  public Verdict judge(Figures sluice, Row row) {
    Optional<Double> spring = ratio(sluice, Row.SPRING, row);
    Optional<Double> floor = ratio(sluice, Row.BARE_LOOP, row);

    Status status;
    if (spring.isPresent() && spring.get() <= 0.5) {
      status = Status.MET;
    } else if (floor.isPresent() && floor.get() <= FLOOR_MARK) {
      status = Status.MET_AT_THE_FLOOR;
    } else {
      status = spring.isPresent() && floor.isPresent() ? Status.MISSED : Status.UNDECIDED;
    }

    var figure = new StringJoiner("; ");
    figure.add(String.format(Locale.ROOT, "%.0f MB", sluice.peakResidentMegabytes()));
    spring.ifPresent(ratio -> figure.add(String.format(Locale.ROOT, "%.2fx spring", ratio)));
    floor.ifPresent(ratio -> figure.add(String.format(Locale.ROOT, "%.2fx the bare loop", ratio)));
    return new Verdict(
        "half of Spring's memory, or 1.25x the bare loop's", figure.toString(), status);
  }

  private static Optional<Double> ratio(Figures sluice, String other, Row row) {
    return row.figures(other)
        .map(theirs -> sluice.peakResidentMegabytes() / theirs.peakResidentMegabytes());
  }
}
