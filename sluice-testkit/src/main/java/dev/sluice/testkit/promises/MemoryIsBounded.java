package dev.sluice.testkit.promises;

/** The relay never holds more bytes than the limit, nor gives back more than it took. */
record MemoryIsBounded(long limit) implements Promise {
  @Override
  public void holding(long bytes) {
    if (bytes < 0 || bytes > limit) {
      throw new AssertionError(
          "unbounded: " + bytes + " bytes are held, and the limit is " + limit);
    }
  }
}
