package dev.sluice.internal;

import dev.sluice.Backoff;
import java.util.concurrent.ThreadLocalRandom;

/** A backoff for blocking code. */
public final class Sleep {
  private Sleep() {}

  /** Sleeps, and returns false if interrupted, which leaves the thread's flag set. */
  public static boolean after(int failures, Backoff backoff) {
    try {
      Thread.sleep(backoff.after(failures, ThreadLocalRandom.current()));
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
