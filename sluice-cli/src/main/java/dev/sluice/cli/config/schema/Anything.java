package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import java.util.Optional;

/** A value of any shape, handed on as it is. */
public record Anything() implements Type<Node> {
  @Override
  public Optional<Node> read(Cursor at) {
    if (at.secret()) {
      conceal(at.node(), at);
    }
    return Optional.of(at.node());
  }

  private static void conceal(Node node, Cursor at) {
    switch (node) {
      case Node.Text text -> at.conceal(text);
      case Node.Sequence sequence -> sequence.items().forEach(item -> conceal(item.value(), at));
      case Node.Mapping mapping -> mapping.entries().forEach(entry -> conceal(entry.value(), at));
      default -> {}
    }
  }
}
