package dev.sluice.cli.config.schema;

import dev.sluice.cli.config.tree.Node;
import dev.sluice.cli.config.tree.Place;
import dev.sluice.cli.config.tree.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Matches the keys of a mapping to the names that it may have. */
final class Keys {
  private Keys() {}

  /** Returns a cursor for each name that is there, and reports every other key. */
  static Map<String, Cursor> match(Cursor at, List<Node.Entry> entries, List<String> names) {
    Map<String, Cursor> found = new HashMap<>();
    for (Node.Entry entry : entries) {
      Optional<String> name =
          names.stream().filter(known -> Spelling.same(known, entry.key())).findFirst();
      if (name.isEmpty()) {
        reportUnknown(at, entry, names);
        continue;
      }
      Cursor first = found.putIfAbsent(name.get(), at.child(entry));
      if (first != null) {
        at.child(entry).error("duplicate key; it is also on line " + first.place().line());
      }
    }
    return found;
  }

  /** Reports a key with no value, unnamed: in {password: abc,def} it is the rest of a secret. */
  static void reportLone(Cursor at, Node.Entry entry) {
    if (entry.label().endsWith(":...")) {
      at.child(entry).error("a colon needs a space after it");
    } else {
      at.moveTo(entry.value(), new Place(at.place().file(), entry.line(), at.place().key()))
          .error("holds a key with no value; inside { }, text with a comma needs quotes");
    }
  }

  private static void reportUnknown(Cursor at, Node.Entry entry, List<String> names) {
    boolean misspelled =
        entry.label().equals(entry.key()) && Spelling.nearest(entry.key(), names).isPresent();
    if (entry.value() instanceof Node.Null && !misspelled) {
      reportLone(at, entry);
    } else if (names.isEmpty()) {
      at.child(entry).error("unknown key; this type takes none");
    } else {
      at.child(entry).error("unknown key; " + Spelling.suggest(entry.key(), names));
    }
  }
}
