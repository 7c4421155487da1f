package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * The one declaration of a key. Reading, checking, {@code init} and the reference page all follow
 * from it.
 *
 * @param doc what the key does; for a refused key, why it is refused
 * @param fallback the default, as it would be typed
 * @param notice what to tell the user, for a key that is accepted and has no effect
 */
public record Option<T>(
    String name,
    Type<T> type,
    String doc,
    Optional<String> fallback,
    Optional<String> notice,
    Set<Trait> traits) {

  /** What can set an option apart. */
  public enum Trait {
    /** It must be given. */
    REQUIRED,
    /** Its value is never shown. */
    SECRET,
    /** Null turns it off, where for other options null means the default. */
    NULLABLE,
    /** Empty text is a value, where for other options it means unset. */
    MAY_BE_EMPTY,
    /** Another tool has it, and running without it would change the data. */
    REFUSED
  }

  /** Declares an optional key with no default. */
  public static <T> Option<T> of(String name, Type<T> type, String doc) {
    return new Option<>(name, type, doc, Optional.empty(), Optional.empty(), Set.of());
  }

  /** Declares a key that only tunes another tool's runtime. */
  public static Option<Node> ignored(String name, String doc) {
    return of(name, new Anything(), doc).withNotice("ignored, as it only tunes faucet's runtime");
  }

  /** Declares a key that is an error unless it is empty. */
  public static Option<Node> refused(String name, String reason) {
    return of(name, new Anything(), reason).with(Trait.REFUSED);
  }

  /** Makes the key required. */
  public Option<T> required() {
    return with(Trait.REQUIRED);
  }

  /** Makes the value secret. */
  public Option<T> secret() {
    return with(Trait.SECRET);
  }

  /** Lets null turn the option off. */
  public Option<T> nullable() {
    return with(Trait.NULLABLE);
  }

  /** Lets empty text count as a value. */
  public Option<T> mayBeEmpty() {
    return with(Trait.MAY_BE_EMPTY);
  }

  /** Sets the default. */
  public Option<T> byDefault(String typed) {
    return new Option<>(name, type, doc, Optional.of(typed), notice, traits);
  }

  /** Says that the key is checked and then has no effect. Keys with one text share a notice. */
  public Option<T> withNotice(String text) {
    return new Option<>(name, type, doc, fallback, Optional.of(text), traits);
  }

  /** Returns whether the option has a trait. */
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  private Option<T> with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Option<>(name, type, doc, fallback, notice, Set.copyOf(more));
  }
}
