package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A list. One member may be written without the list around it. */
public record ListOf<T>(Type<T> member) implements Type<List<T>> {
  @Override
  public Optional<List<T>> read(Cursor at) {
    if (!(at.node() instanceof Node.Sequence(List<Node.Item> items))) {
      return member.read(at).map(List::of);
    }
    List<T> values = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      Node.Item item = items.get(index);
      member
          .read(at.moveTo(item.value(), at.place().item(index, item.line())))
          .ifPresent(values::add);
    }
    return values.size() == items.size() ? Optional.of(List.copyOf(values)) : Optional.empty();
  }
}
