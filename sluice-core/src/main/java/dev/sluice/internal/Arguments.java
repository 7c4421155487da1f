package dev.sluice.internal;

/** Range checks for the public API. Each returns the value that it was given. */
public final class Arguments {
  private Arguments() {}

  public static <T extends Comparable<T>> T atLeast(String name, T value, T least) {
    if (value.compareTo(least) < 0) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
    return value;
  }

  public static <T extends Comparable<T>> T within(String name, T value, T least, T most) {
    if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
      throw new IllegalArgumentException(
          name + " must be from " + least + " to " + most + ", but is " + value);
    }
    return value;
  }
}
