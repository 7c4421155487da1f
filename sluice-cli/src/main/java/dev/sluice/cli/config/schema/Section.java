package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A mapping with declared keys.
 *
 * @param title its heading on the reference page; for a variant of a {@link Choice}, its type
 * @param maker checks the rules that span keys, and makes the value. It runs even when some keys
 *     have errors, so that all errors are found at once
 */
public record Section<T>(
    String title, String doc, List<Option<?>> options, Function<Values, T> maker)
    implements Type<T> {

  /** Declares a section that is only checked for shape. */
  public static Section<Values> shape(String title, String doc, Option<?>... options) {
    return new Section<>(title, doc, List.of(options), values -> values);
  }

  @Override
  public Optional<T> read(Cursor at) {
    if (!(at.node() instanceof Node.Mapping || at.node().isEmpty())) {
      return at.mismatch("a mapping of keys to values");
    }
    List<Node.Entry> entries =
        at.node() instanceof Node.Mapping mapping ? mapping.entries() : List.of();
    int errorsBefore = at.document().findings().errorCount();
    Values values =
        new Values(at, Keys.match(at, entries, options.stream().map(Option::name).toList()));
    options.forEach(values::read);
    try {
      return at.attempt(() -> maker.apply(values))
          .filter(value -> values.isWhole())
          .filter(value -> at.document().findings().errorCount() == errorsBefore);
    } catch (Values.IncompleteException e) {
      return Optional.empty();
    }
  }
}
