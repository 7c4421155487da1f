package dev.sluice.cli.dlq;

import dev.sluice.DeadLetter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Counts dead letters by reason, and keeps the first few of each as samples. */
public final class Census {
  /** A file can name any number of reasons, and the counts must not grow with it. */
  private static final int MOST_REASONS = 50;

  private static final int LONGEST_TEXT = 200;

  /** A dead letter in brief, with no secret in it and long text cut. */
  public record Sample(
      String place,
      Instant time,
      String error,
      int status,
      int attempts,
      String origin,
      String body) {}

  /** The dead letters of one reason. */
  public record Reason(String name, long count, List<Sample> samples) {}

  private final int samplesEach;
  private final UnaryOperator<String> mask;
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, List<Sample>> samples = new HashMap<>();

  /** Makes an empty census. */
  public Census(int samplesEach, UnaryOperator<String> mask) {
    this.samplesEach = samplesEach;
    this.mask = mask;
  }

  /** Counts a dead letter. */
  public void add(Found found) {
    DeadLetter letter = found.letter();
    String own = brief(letter.reason());
    String reason = counts.containsKey(own) || counts.size() < MOST_REASONS ? own : "(other)";
    counts.merge(reason, 1L, Long::sum);
    List<Sample> kept = samples.computeIfAbsent(reason, name -> new ArrayList<>());
    if (kept.size() < samplesEach) {
      kept.add(
          new Sample(
              found.place(),
              letter.time(),
              brief(letter.error()),
              letter.status(),
              letter.attempts(),
              brief(letter.queueUrl()),
              brief(letter.original().text())));
    }
  }

  /** Returns the reasons, the most frequent first. */
  public List<Reason> reasons() {
    return counts.entrySet().stream()
        .map(
            count ->
                new Reason(
                    count.getKey(),
                    count.getValue(),
                    samples.getOrDefault(count.getKey(), List.of())))
        .sorted(Comparator.comparingLong(Reason::count).reversed())
        .toList();
  }

  /** Masks more than is shown, since a secret that was cut in two would not be found. */
  private String brief(String text) {
    String masked = mask.apply(text.substring(0, Math.min(text.length(), 50 * LONGEST_TEXT)));
    return masked.codePointCount(0, masked.length()) <= LONGEST_TEXT
        ? masked
        : masked.substring(0, masked.offsetByCodePoints(0, LONGEST_TEXT)) + "...";
  }
}
