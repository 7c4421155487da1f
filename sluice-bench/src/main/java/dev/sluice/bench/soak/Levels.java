package dev.sluice.bench.soak;

import java.util.Collections;
import java.util.List;

/** The rules by which a series of measurements counts as flat. */
final class Levels {
  /** Room for what is loaded when a fault is first met, and for pools that fill. */
  private static final double HEAP_SLACK_MEGABYTES = 2;

  private Levels() {}

  /** Compares lows, since held messages come and go while a leak raises the floor. */
  static Check heapIsFlat(List<Double> megabytes) {
    int third = megabytes.size() / 3;
    if (third == 0) {
      return new Check("memory", false, "too few measurements");
    }
    double early = Collections.min(megabytes.subList(0, third));
    double late = Collections.min(megabytes.subList(megabytes.size() - third, megabytes.size()));
    return Check.of(
        "memory",
        late <= early + HEAP_SLACK_MEGABYTES,
        "live heap %.1f MB early, %.1f MB late (limit %.1f); highest %.1f MB",
        early,
        late,
        early + HEAP_SLACK_MEGABYTES,
        Collections.max(megabytes));
  }

  /** The second half of a stall must hold no more than the first, and less than there is. */
  static Check heldLevelsOff(List<Integer> held, int messages) {
    int half = held.size() / 2;
    if (half == 0) {
      return new Check("levels off", false, "too few measurements");
    }
    int early = Collections.max(held.subList(0, half));
    int late = Collections.max(held.subList(half, held.size()));
    return Check.of(
        "levels off",
        late <= early && early < messages,
        "%,d messages held in the first half of the stall, %,d in the second",
        early,
        late);
  }
}
