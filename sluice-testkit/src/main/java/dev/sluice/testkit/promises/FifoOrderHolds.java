package dev.sluice.testkit.promises;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Within a group, a record is written only when all before it are confirmed or precede it in the
 * same write, and one write at a time. A repeat may go back, but nothing may skip ahead.
 */
final class FifoOrderHolds implements Promise {
  private record Place(String id, String group, int position) {}

  private record Skip(String group, int position) {}

  private final Set<Skip> skipped = new HashSet<>();
  private final Map<String, Place> places = new HashMap<>();
  private final Map<String, Integer> lengths = new HashMap<>();
  private final Map<AtSink, Integer> confirmedUpTo = new HashMap<>();
  private final Map<AtSink, String> writing = new HashMap<>();
  private final Set<String> excused = new HashSet<>();

  @Override
  public void sent(Sent message) {
    String group = message.group();
    if (group != null) {
      for (String record : message.records()) {
        int position = lengths.merge(group, 1, Integer::sum) - 1;
        places.put(record, new Place(message.id(), group, position));
      }
    }
  }

  /** A group goes on past a dead letter. */
  @Override
  public void deadLettered(String id) {
    places.values().stream()
        .filter(place -> place.id().equals(id))
        .forEach(place -> skipped.add(new Skip(place.group(), place.position())));
  }

  private int pastDeadLetters(String group, int position) {
    int next = position;
    while (skipped.contains(new Skip(group, next))) {
      next++;
    }
    return next;
  }

  @Override
  public void mayRepeat(String id) {
    excused.add(id);
  }

  @Override
  public void writeStarted(int sink, List<String> records) {
    Map<AtSink, Integer> nextInWrite = new HashMap<>();
    for (String record : records) {
      Place place = places.get(record);
      if (place == null) {
        continue;
      }
      AtSink group = new AtSink(sink, place.group());
      int next = Math.max(confirmedUpTo.getOrDefault(group, 0), nextInWrite.getOrDefault(group, 0));
      if (place.position() > pastDeadLetters(place.group(), next)) {
        throw new AssertionError(
            "out of order: " + place + " reached sink " + sink + " before " + next);
      }
      if (nextInWrite.put(group, place.position() + 1) == null) {
        String other = writing.put(group, place.id());
        if (other != null && !excused.contains(other) && !excused.contains(place.id())) {
          throw new AssertionError("not one at a time: " + place + " ran beside " + other);
        }
      }
    }
  }

  @Override
  public void writeEnded(int sink, List<String> records, List<String> confirmed) {
    for (String record : records) {
      Place place = places.get(record);
      if (place != null) {
        writing.remove(new AtSink(sink, place.group()), place.id());
      }
    }
    for (String record : confirmed) {
      Place place = places.get(record);
      if (place != null) {
        AtSink group = new AtSink(sink, place.group());
        if (place.position()
            > pastDeadLetters(place.group(), confirmedUpTo.getOrDefault(group, 0))) {
          throw new AssertionError("out of order: " + place + " was confirmed past a failure");
        }
        confirmedUpTo.merge(group, place.position() + 1, Math::max);
      }
    }
  }
}
