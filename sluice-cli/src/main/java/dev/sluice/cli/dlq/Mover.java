package dev.sluice.cli.dlq;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sends dead letters along their routes, and removes each one that was confirmed. */
public final class Mover {
  private final Pass pass;
  private final Route.Chooser routes;
  private final Pace pace;
  private final boolean dryRun;
  private final Map<String, Lane> lanes = new LinkedHashMap<>();

  /** {@code rate} is in dead letters a second, and may be infinite. */
  public Mover(Pass pass, Route.Chooser routes, double rate, boolean dryRun) {
    this.pass = pass;
    this.routes = routes;
    this.pace = new Pace(rate, pass.stop());
    this.dryRun = dryRun;
  }

  /** Moves some of the pass's latest batch. */
  public void move(List<Found> letters) {
    Map<Lane, List<Lane.Parcel>> byLane = new LinkedHashMap<>();
    for (Found found : letters) {
      try {
        Route route = routes.choose(found);
        Lane lane = lanes.computeIfAbsent(route.name(), name -> new Lane(route, pass, pace));
        byLane.computeIfAbsent(lane, key -> new ArrayList<>()).add(lane.pack(found));
      } catch (IllegalArgumentException e) {
        pass.tally().failed(found, String.valueOf(e.getMessage()));
      }
    }
    byLane.forEach(
        (lane, parcels) -> {
          if (dryRun) {
            lane.pretend(parcels);
          } else {
            lane.send(parcels);
          }
        });
  }

  /** Returns the names of the routes that were chosen. */
  public List<String> destinations() {
    return List.copyOf(lanes.keySet());
  }
}
