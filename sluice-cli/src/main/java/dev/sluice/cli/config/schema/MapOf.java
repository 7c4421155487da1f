package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * A mapping whose keys are the user's own names, kept in order.
 *
 * @param check may refuse an entry by {@link IllegalArgumentException}
 */
public record MapOf<T>(Type<T> member, BiConsumer<String, T> check)
    implements Type<Map<String, T>> {
  /** Makes a mapping that takes any name. */
  public MapOf(Type<T> member) {
    this(member, (name, value) -> {});
  }

  @Override
  public Optional<Map<String, T>> read(Cursor at) {
    if (!(at.node() instanceof Node.Mapping mapping)) {
      return at.mismatch("a mapping of names to values");
    }
    Map<String, T> values = new LinkedHashMap<>();
    for (Node.Entry entry : mapping.entries()) {
      if (at.secret() && member instanceof Scalar<?> && entry.value() instanceof Node.Null) {
        Keys.reportLone(at, entry);
        continue;
      }
      Cursor child = at.child(entry);
      member
          .read(child)
          .flatMap(value -> child.attempt(() -> checked(entry.key(), value)))
          .ifPresent(value -> values.put(entry.key(), value));
    }
    return values.size() == mapping.entries().size()
        ? Optional.of(Collections.unmodifiableMap(values))
        : Optional.empty();
  }

  private T checked(String name, T value) {
    check.accept(name, value);
    return value;
  }
}
