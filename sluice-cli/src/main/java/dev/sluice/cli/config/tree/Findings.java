package dev.sluice.cli.config.tree;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Collects all that is wrong with a config, or worth a notice. No message holds a secret. */
public final class Findings {
  private record Finding(Place place, String message) {}

  private final List<Finding> errors = new ArrayList<>();
  private final List<Finding> notices = new ArrayList<>();

  /** Records something that keeps the config from running. */
  public void error(Place place, String message) {
    errors.add(new Finding(place, message));
  }

  /** Records something that is accepted, but may not do what its author expects. */
  public void notice(Place place, String message) {
    notices.add(new Finding(place, message));
  }

  /** Returns how many errors there are so far. */
  public int errorCount() {
    return errors.size();
  }

  /** Returns one line an error, in the file's order. */
  public List<String> errors() {
    return inOrder(errors).map(error -> error.place() + ": " + error.message()).toList();
  }

  /** Returns one line for each different notice, naming every key that it is about. */
  public List<String> notices() {
    return inOrder(notices)
        .collect(groupingBy(Finding::message, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(Findings::combine)
        .toList();
  }

  private static String combine(List<Finding> alike) {
    Finding first = alike.getFirst();
    String keys = alike.stream().map(one -> one.place().key()).distinct().collect(joining(", "));
    return new Place(first.place().file(), first.place().line(), keys) + ": " + first.message();
  }

  private static Stream<Finding> inOrder(List<Finding> findings) {
    return findings.stream().sorted(Comparator.comparingInt(finding -> finding.place().line()));
  }
}
