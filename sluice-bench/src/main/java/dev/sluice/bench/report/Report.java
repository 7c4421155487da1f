package dev.sluice.bench.report;

import dev.sluice.bench.harness.Machine;
import dev.sluice.bench.harness.Timing;
import dev.sluice.bench.result.Row;
import dev.sluice.bench.scoring.Verdict;
import dev.sluice.bench.workload.Workload;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Everything about one invocation of the benchmark. */
public record Report(
    Instant startedAt,
    Machine machine,
    Timing timing,
    Map<String, String> jvmOptions,
    List<Section> sections) {

  /** One workload's runs, and Sluice's verdicts if it was measured. */
  public record Section(String workload, String title, Row row, List<Verdict> verdicts) {
    public static Section of(Workload workload, Row row) {
      List<Verdict> verdicts =
          row.figures(Row.SLUICE).stream()
              .flatMap(
                  sluice -> workload.targets().stream().map(target -> target.judge(sluice, row)))
              .toList();
      return new Section(workload.name(), workload.title(), row, verdicts);
    }
  }

  public String toJson() {
    return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n";
  }
}
