package dev.sluice.bench.scoring;

import dev.sluice.bench.result.Figures;
import dev.sluice.bench.result.Row;

/** Something that Sluice should reach on a workload. */
public interface Target {
  Verdict judge(Figures sluice, Row row);
}
