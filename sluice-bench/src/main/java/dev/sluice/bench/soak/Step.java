package dev.sluice.bench.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One episode of a run: a fault, a signal, or a signal in the middle of a fault.
 *
 * @param slot which process gets the signal
 * @param before how long the fault lasts up to the signal
 * @param after how long it lasts beyond that
 */
record Step(Fault fault, Signal signal, int slot, Duration before, Duration after) {
  enum Signal {
    NONE,
    KILL,
    TERM
  }

  private static final int MESSAGES_A_ROUND = 500_000;

  /** Shuffled rounds, each with every fault and both signals, so that no seed has an easy run. */
  static List<Step> plan(int messages, Random random) {
    List<Step> plan = new ArrayList<>();
    for (int i = 0; i < Math.ceilDiv(messages, MESSAGES_A_ROUND); i++) {
      List<Step> round = new ArrayList<>();
      for (Fault fault : Fault.values()) {
        if (fault == Fault.NONE) {
          round.add(draw(fault, Signal.KILL, random));
          round.add(draw(fault, Signal.TERM, random));
        } else {
          Signal signal = random.nextBoolean() ? Signal.KILL : Signal.TERM;
          round.add(draw(fault, random.nextBoolean() ? signal : Signal.NONE, random));
        }
      }
      Collections.shuffle(round, random);
      plan.addAll(round);
    }
    return plan;
  }

  /** A fault is over well within a lease, so an error or an outage alone excuses no repeat. */
  private static Step draw(Fault fault, Signal signal, Random random) {
    return new Step(
        fault,
        signal,
        random.nextInt(Fleet.STEADY + 1, Fleet.SIZE),
        Duration.ofMillis(random.nextInt(200, 1000)),
        Duration.ofMillis(random.nextInt(500, 1500)));
  }
}
