package dev.sluice.internal;

/** Units for the engine's times, which are nanoseconds since its relay started. */
public final class Time {
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1000 * MILLISECOND;
  public static final long NEVER = Long.MAX_VALUE;

  private Time() {}
}
