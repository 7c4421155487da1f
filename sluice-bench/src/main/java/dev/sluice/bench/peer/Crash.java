package dev.sluice.bench.peer;

import org.slf4j.LoggerFactory;

/** Ends a peer that has lost a thread, so that its run fails instead of looking slow. */
final class Crash {
  private Crash() {}

  static void onUncaughtException() {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          LoggerFactory.getLogger(Crash.class).error("{} failed", thread, failure);
          System.exit(1);
        });
  }
}
