package dev.sluice.bench.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The soak's entry point. The tables go to stdout, and progress to stderr. */
@Command(
    name = "sluice-bench/soak",
    sortOptions = false,
    description = {
      "Runs three sluice serve processes on one stand-in queue, through kill -9, SIGTERM, SQS"
          + " errors, hung connections and endpoint outages. Needs Linux.",
      ""
    },
    footer = {
      "",
      "It exits 1 unless all of these hold:",
      "  finished      The queue empties within 5 minutes plus 0.5 ms a message, and",
      "                never stands still for 60 s. No process exits by itself, or",
      "                outlasts SIGTERM by 30 s.",
      "  nothing lost  Every message is confirmed, intact, before its delete is sent.",
      "  order         On FIFO, a message is first delivered only after the one",
      "                ahead of it in its group has been confirmed.",
      "  repeats       A message repeats at most once for each kill of the process",
      "                that held it, and once for each request with it that hung or",
      "                lost its reply. Errors, outages and SIGTERM excuse none.",
      "  memory        One process lives through the run. Its lowest live heap in the",
      "                last third is at most 2 MB above its lowest in the first.",
      "  SIGTERM       With no fault under way, the exit status is 0.",
      "  levels off    With --memory, no more messages are held in the second half",
      "                of the stall than in the first."
    })
public final class Soak implements Callable<Integer> {
  private static final int MOST_MESSAGES = 20_000_000;

  enum Queues {
    STANDARD,
    FIFO,
    BOTH
  }

  @Option(
      names = "--messages",
      paramLabel = "N",
      description = "Messages for each queue (default: ${DEFAULT-VALUE}).")
  int messages = 1_000_000;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description =
          "Fixes the plan of faults and signals, though not the timing (default: random).")
  long seed = new Random().nextInt(1_000_000);

  @Option(
      names = "--queue",
      paramLabel = "KIND",
      description = "standard, fifo or both (default: both).")
  Queues queues = Queues.BOTH;

  @Option(
      names = "--memory",
      description =
          "Instead, run one process with a 128 MB heap on 2,000 bodies of 1 MiB, and an endpoint"
              + " that stalls for 20 s.")
  boolean memory;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this text.")
  boolean help;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Soak()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (messages < 1 || messages > MOST_MESSAGES) {
      System.err.println("soak: --messages must be 1 to " + MOST_MESSAGES);
      return 2;
    }
    Path root = Path.of(System.getProperty("sluice.root", "")).toAbsolutePath();
    Path launcher = root.resolve("sluice");
    Path logs = Files.createTempDirectory(root.resolve("sluice-bench/target"), "soak-");
    System.err.println("Seed " + seed + "; the logs go to " + logs);
    if (memory) {
      return print(MemoryRun.run(launcher, logs)) ? 0 : 1;
    }
    boolean passed = true;
    if (queues != Queues.FIFO) {
      passed &= print(FaultRun.run(launcher, logs, false, messages, seed));
    }
    if (queues != Queues.STANDARD) {
      passed &= print(FaultRun.run(launcher, logs, true, messages, seed));
    }
    return passed ? 0 : 1;
  }

  private static boolean print(Outcome outcome) {
    System.out.println(outcome.table());
    return outcome.passed();
  }
}
