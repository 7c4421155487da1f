package dev.sluice.cli.config.tree;

/**
 * Where something is in a config.
 *
 * @param line counted from 1; 0 for the file as a whole
 * @param key the path of keys from the top, or empty
 */
public record Place(String file, int line, String key) {
  /** Returns the place of a key under this one. */
  public Place child(Node.Entry entry) {
    return child(entry.label(), entry.line());
  }

  /** Returns the place of a key under this one. */
  public Place child(String name, int line) {
    return new Place(file, line, key.isEmpty() ? name : key + "." + name);
  }

  /** Returns the place of a member of the list that is here. */
  public Place item(int index, int line) {
    return new Place(file, line, key + "[" + index + "]");
  }

  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + (key.isEmpty() ? "" : ": " + key);
  }
}
