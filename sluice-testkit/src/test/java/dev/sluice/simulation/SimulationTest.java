package dev.sluice.simulation;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SimulationTest {
  /** {@code -Dseeds=N} runs more, and {@code -DfirstSeed=N -Dseeds=1} repeats a failure. */
  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void everyPromiseHoldsWhateverHappens() {
    long first = Long.getLong("firstSeed", 0);
    for (long seed = first; seed < first + Long.getLong("seeds", 5000); seed++) {
      try {
        new RandomScenario(seed).run();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }
}
