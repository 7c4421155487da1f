package dev.sluice.bench.soak;

import java.util.ArrayList;
import java.util.List;

/** How the processes that got SIGTERM ended. */
final class Stops {
  private record Stop(String process, boolean calm, int status) {}

  private final List<Stop> stops = new ArrayList<>();

  /** A stop is calm if no fault was under way from the signal to the exit. */
  void add(String process, boolean calm, int status) {
    stops.add(new Stop(process, calm, status));
  }

  Check check() {
    List<Stop> calm = stops.stream().filter(Stop::calm).toList();
    List<String> unclean =
        calm.stream()
            .filter(stop -> stop.status() != 0)
            .map(stop -> "; " + stop.process() + " exited " + stop.status())
            .toList();
    return Check.of(
        "SIGTERM",
        !calm.isEmpty() && unclean.isEmpty(),
        "%d of %d exited 0 with no fault under way (and %d of %d during one)%s",
        calm.size() - unclean.size(),
        calm.size(),
        stops.stream().filter(stop -> !stop.calm() && stop.status() == 0).count(),
        stops.size() - calm.size(),
        String.join("", unclean));
  }
}
