package dev.sluice.testkit.promises;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A sink never gets a record that it is writing or has confirmed, unless there is an excuse. */
final class NoNeedlessRepeats implements Promise {
  private final Map<String, String> idByRecord = new HashMap<>();
  private final Set<String> excused = new HashSet<>();
  private final Set<AtSink> taken = new HashSet<>();

  @Override
  public void sent(Sent message) {
    message.records().forEach(record -> idByRecord.put(record, message.id()));
  }

  @Override
  public void mayRepeat(String id) {
    excused.add(id);
  }

  @Override
  public void writeStarted(int sink, List<String> records) {
    for (String record : records) {
      String id = idByRecord.get(record);
      if (!taken.add(new AtSink(sink, record)) && !excused.contains(id)) {
        throw new AssertionError("repeated: sink " + sink + " got " + id + " again");
      }
    }
  }

  @Override
  public void writeEnded(int sink, List<String> records, List<String> confirmed) {
    records.forEach(record -> taken.remove(new AtSink(sink, record)));
    confirmed.forEach(record -> taken.add(new AtSink(sink, record)));
  }
}
