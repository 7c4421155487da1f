package dev.sluice.cli.config.schema;

import java.util.Optional;

/** What an option's value looks like, and how it becomes a {@code T}. */
public sealed interface Type<T> permits Scalar, ListOf, MapOf, Section, Choice, Anything {
  /** Returns the value at the cursor, or reports all that is wrong with it and returns nothing. */
  Optional<T> read(Cursor at);
}
