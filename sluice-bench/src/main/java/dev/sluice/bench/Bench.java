package dev.sluice.bench;

import dev.sluice.bench.Options.UsageException;
import dev.sluice.bench.contender.Contender;
import dev.sluice.bench.contender.Contenders;
import dev.sluice.bench.harness.Harness;
import dev.sluice.bench.harness.Machine;
import dev.sluice.bench.harness.Timing;
import dev.sluice.bench.report.Markdown;
import dev.sluice.bench.report.Report;
import dev.sluice.bench.report.Report.Section;
import dev.sluice.bench.result.Row;
import dev.sluice.bench.result.Run;
import dev.sluice.bench.workload.Workload;
import dev.sluice.bench.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** The benchmark's entry point. The report goes to stdout, and progress to stderr. */
public final class Bench {
  private final Options options;
  private final Path repository;

  private Bench(Options options, Path repository) {
    this.options = options;
    this.repository = repository;
  }

  public static void main(String[] args) throws InterruptedException {
    System.exit(execute(args));
  }

  private static int execute(String[] args) throws InterruptedException {
    try {
      Options options = CommandLine.populateCommand(new Options(), args);
      var bench =
          new Bench(options, Path.of(System.getProperty("sluice.root", "")).toAbsolutePath());
      if (options.help) {
        CommandLine.usage(new Options(), System.out);
      } else if (options.list) {
        bench.list();
      } else if (bench.run().sections().stream().anyMatch(section -> section.row().anyFailed())) {
        return 1;
      }
      return 0;
    } catch (ParameterException | UsageException e) {
      System.err.println("sluice-bench: " + e.getMessage() + " (see --help)");
      return 2;
    } catch (IOException e) {
      System.err.println("sluice-bench: " + e.getMessage());
      return 1;
    }
  }

  private void list() {
    System.out.println("Workloads:");
    Workloads.ALL.forEach(each -> System.out.printf("  %-17s%s%n", each.name(), each.title()));
    System.out.println("Contenders:");
    Contenders.all(repository)
        .forEach(each -> System.out.printf("  %-17s%s%n", each.name(), each.description()));
  }

  private Report run() throws UsageException, IOException, InterruptedException {
    List<Workload> workloads = Options.select(options.workloads, Workloads.ALL, Workload::name);
    List<Contender> contenders =
        Options.select(options.contenders, Contenders.all(repository), Contender::name);
    Options.requireKnown(
        options.jvmOptions.keySet(), contenders.stream().map(Contender::name).toList());
    Timing timing = options.timing();

    Machine machine = Machine.detect();
    // Before pinning, so that a build gets every core.
    for (Contender contender : contenders) {
      contender.prepare();
    }
    machine.pinStandIn();

    Instant startedAt = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Path directory =
        repository
            .resolve("sluice-bench/target/results")
            .resolve(startedAt.toString().replace(":", ""));
    var harness = new Harness(machine, timing, Files.createDirectories(directory));
    var sections = new ArrayList<Section>();
    var report = new Report(startedAt, machine, timing, options.jvmOptions, sections);
    for (Workload workload : workloads) {
      sections.add(Section.of(workload, runRow(harness, workload, contenders)));
      // Saved row by row, so that a long run which is cut short leaves what it had.
      Files.writeString(directory.resolve("results.json"), report.toJson());
      Files.writeString(directory.resolve("results.md"), Markdown.render(report));
    }
    System.out.print(Markdown.render(report));
    System.err.println("Results and logs are in " + directory);
    return report;
  }

  private Row runRow(Harness harness, Workload workload, List<Contender> contenders)
      throws InterruptedException {
    var runs = new ArrayList<Run>();
    for (Contender contender : contenders) {
      if (contender.supports(workload)) {
        System.err.print(workload.name() + ", " + contender.name() + ": ");
        Run run = harness.run(workload, contender, options.jvmOptionsOf(contender.name()));
        System.err.println(
            switch (run) {
              case Run.Measured measured ->
                  Math.round(measured.figures().messagesPerSecond()) + " msg/s";
              case Run.Failed failed -> "failed: " + failed.failure();
            });
        runs.add(run);
      }
    }
    return new Row(runs);
  }
}
