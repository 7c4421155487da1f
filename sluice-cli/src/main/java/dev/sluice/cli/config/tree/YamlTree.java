package dev.sluice.cli.config.tree;

import dev.sluice.cli.config.tree.Node.Entry;
import dev.sluice.cli.config.tree.Node.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Parses YAML. Works from the parser's events, so that the limits apply before anything is built
 * and no scalar is turned into a number on a guess.
 */
public final class YamlTree {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final String CORE_TAGS = "tag:yaml.org,2002:";

  private final Iterator<Event> events;
  private final Map<String, Node> anchors = new HashMap<>();
  private final Limits limits = new Limits();

  private YamlTree(String text) {
    // With the whole text in one buffer, no surrogate pair can be split between two reads.
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 1).build();
    this.events = new Parse(settings).parseString(text).iterator();
  }

  /** Returns the tree of the text's one document, or throws {@link UnreadableException}. */
  public static Node parse(String text) {
    try {
      return new YamlTree(text).document();
    } catch (YamlEngineException e) {
      throw YamlErrors.explain(e, text);
    } catch (NumberFormatException e) {
      // The parser lets this out for an escape beyond the range of an int.
      throw new UnreadableException(0, "not valid YAML: a \\U escape names no character");
    }
  }

  private Node document() {
    Node root = new Node.Null();
    while (events.hasNext()) {
      if (events.next() instanceof DocumentStartEvent start) {
        Node document = node(events.next(), 0);
        if (root.isEmpty()) {
          root = document;
        } else if (!document.isEmpty()) {
          throw new UnreadableException(
              line(start), "a second YAML document; put several pipelines under pipelines");
        }
      }
    }
    return root;
  }

  private Node node(Event event, int depth) {
    if (event instanceof AliasEvent alias) {
      return aliased(alias, depth);
    }
    limits.count(depth, line(event));
    Node node =
        switch (event) {
          case ScalarEvent scalar -> scalar(scalar);
          case SequenceStartEvent start -> sequence(start, depth);
          case MappingStartEvent start -> mapping(start, depth);
          default -> throw new UnreadableException(line(event), "a value is missing");
        };
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
    return node;
  }

  private Node aliased(AliasEvent alias, int depth) {
    Node node = anchors.get(alias.getAlias().getValue());
    if (node == null) {
      throw new UnreadableException(
          line(alias), "no earlier anchor has this alias's name; quote text that starts with *");
    }
    countAgain(node, depth, line(alias));
    return node;
  }

  private void countAgain(Node node, int depth, int line) {
    limits.count(depth, line);
    if (node instanceof Node.Sequence sequence) {
      sequence.items().forEach(item -> countAgain(item.value(), depth + 1, line));
    } else if (node instanceof Node.Mapping mapping) {
      mapping.entries().forEach(entry -> countAgain(entry.value(), depth + 1, line));
    }
  }

  private static Node scalar(ScalarEvent scalar) {
    refuseCustomTag(scalar.getTag(), scalar);
    boolean bare = scalar.isPlain() && !scalar.getTag().equals(Optional.of(CORE_TAGS + "str"));
    return bare && NULLS.contains(scalar.getValue())
        ? new Node.Null()
        : new Node.Text(scalar.getValue(), bare);
  }

  private Node sequence(SequenceStartEvent start, int depth) {
    refuseCustomTag(start.getTag(), start);
    List<Item> items = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      items.add(new Item(line(next), node(next, depth + 1)));
    }
    return new Node.Sequence(items);
  }

  private Node mapping(MappingStartEvent start, int depth) {
    refuseCustomTag(start.getTag(), start);
    List<Entry> entries = new ArrayList<>();
    List<Entry> merged = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      if (!(node(next, depth + 1) instanceof Node.Text key)) {
        throw new UnreadableException(line(next), "a key must be text");
      }
      if (key.bare() && key.value().startsWith("\u00a0")) {
        throw new UnreadableException(
            line(next), "indented with no-break spaces; replace them with ordinary ones");
      }
      Node value = node(events.next(), depth + 1);
      if (key.bare() && key.value().equals("<<")) {
        merged.addAll(entriesToMerge(value, line(next)));
      } else {
        entries.add(new Entry(key.value(), line(next), value));
      }
    }
    // A mapping's own keys beat merged ones, and an earlier merge beats a later one.
    Set<String> taken = new HashSet<>(entries.stream().map(Entry::key).toList());
    for (Entry entry : merged) {
      if (taken.add(entry.key())) {
        entries.add(entry);
      }
    }
    return new Node.Mapping(entries);
  }

  private static List<Entry> entriesToMerge(Node value, int line) {
    return switch (value) {
      case Node.Mapping mapping -> mapping.entries();
      case Node.Sequence sequence ->
          sequence.items().stream()
              .flatMap(item -> entriesToMerge(item.value(), line).stream())
              .toList();
      default -> throw new UnreadableException(line, "<< takes a mapping or a list of mappings");
    };
  }

  private static void refuseCustomTag(Optional<String> tag, Event event) {
    if (tag.isPresent() && !tag.get().startsWith(CORE_TAGS)) {
      throw new UnreadableException(
          line(event),
          tag.get().equals("!include")
              ? "!include is not supported; put the included text in this file"
              : "YAML tags are not supported; quote text that starts with !");
    }
  }

  private static int line(Event event) {
    return event.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
  }
}
