package dev.sluice.cli.runtime;

import java.util.ArrayList;
import java.util.List;

/** A request for a clean stop, which may come from any thread, even before anything has started. */
public final class StopRequest {
  private final List<Runnable> actions = new ArrayList<>();
  private boolean made;

  /** Asks for the stop. Asking again does nothing. */
  public synchronized void make() {
    made = true;
    actions.forEach(Runnable::run);
    actions.clear();
  }

  /** Runs an action, which must not block, when the stop is asked for; at once if it has been. */
  synchronized void whenMade(Runnable action) {
    if (made) {
      action.run();
    } else {
      actions.add(action);
    }
  }
}
