package dev.sluice.bench.soak;

import java.util.List;
import java.util.stream.Collectors;

/** What one run prints. */
record Outcome(String heading, List<Check> checks) {
  boolean passed() {
    return checks.stream().allMatch(Check::holds);
  }

  String table() {
    return heading + "\n" + checks.stream().map(Check::row).collect(Collectors.joining("\n"));
  }
}
