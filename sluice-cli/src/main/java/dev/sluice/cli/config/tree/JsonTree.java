package dev.sluice.cli.config.tree;

import dev.sluice.cli.config.tree.Node.Entry;
import dev.sluice.cli.config.tree.Node.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Parses JSON, with the comments and trailing commas that a file kept by hand acquires. */
public final class JsonTree {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();
  private static final Pattern PARSER_DETAIL =
      Pattern.compile("(?s)( \\(for| \\(start marker|: enable) .*");

  private final JsonParser parser;
  private final Limits limits = new Limits();

  private JsonTree(JsonParser parser) {
    this.parser = parser;
  }

  /** Returns the tree of the text's one value, or throws {@link UnreadableException}. */
  public static Node parse(String text) {
    try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
      return new JsonTree(parser).document();
    } catch (JacksonException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      throw new UnreadableException(line, "not valid JSON: " + explain(e.getOriginalMessage()));
    }
  }

  private static String explain(String message) {
    // This is the one message of Jackson's that quotes more than a character of the file.
    return message.startsWith("Unrecognized token")
        ? "text needs straight double quotes, and true, false and null are in lower case"
        : PARSER_DETAIL.matcher(message).replaceAll("");
  }

  private Node document() {
    Node root = parser.nextToken() == null ? new Node.Null() : node(0);
    if (parser.nextToken() != null) {
      throw new UnreadableException(line(), "not valid JSON: more follows the end of the config");
    }
    return root;
  }

  private Node node(int depth) {
    limits.count(depth, line());
    return switch (parser.currentToken()) {
      case START_OBJECT -> mapping(depth);
      case START_ARRAY -> sequence(depth);
      case VALUE_NULL -> new Node.Null();
      case VALUE_STRING -> new Node.Text(parser.getString(), false);
      default -> new Node.Text(parser.getString(), true);
    };
  }

  private Node mapping(int depth) {
    List<Entry> entries = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String key = parser.currentName();
      int line = line();
      parser.nextToken();
      entries.add(new Entry(key, line, node(depth + 1)));
    }
    return new Node.Mapping(entries);
  }

  private Node sequence(int depth) {
    List<Item> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(new Item(line(), node(depth + 1)));
    }
    return new Node.Sequence(items);
  }

  private int line() {
    return parser.currentTokenLocation().getLineNr();
  }
}
