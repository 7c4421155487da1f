package dev.sluice.cli.dlq;

import java.util.List;
import java.util.Optional;

/** One pass over the dead letters in a file, a directory or a queue. */
public interface Store extends AutoCloseable {
  /** Hears of what a pass meets besides dead letters. */
  interface Listener {
    /** Something is no dead letter, and stays where it is. */
    void unreadable(String place, String why);

    /** The pass does not cover everything. */
    void partial(String why);

    /** Something else that the user should know. */
    void notice(String text);
  }

  /** Returns the next few dead letters, which may be none, or nothing at the end. */
  Optional<List<Found>> next();

  /** Removes for good some of those that {@link #next} returned last. */
  void remove(List<Found> letters);

  /** Returns roughly how much of the pass is done, from 0 to 1. */
  double share();

  /** Ends the pass. All that was not removed is as it was. */
  @Override
  void close();
}
