package dev.sluice.bench.result;

/** How one contender fared on one workload. A run that went wrong has no figures. */
public sealed interface Run {
  String contender();

  record Measured(String contender, Figures figures) implements Run {}

  record Failed(String contender, String failure) implements Run {}
}
