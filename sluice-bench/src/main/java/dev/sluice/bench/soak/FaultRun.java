package dev.sluice.bench.soak;

import dev.sluice.bench.soak.Step.Signal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/** Takes three processes on one queue through a seeded plan of faults and signals. */
final class FaultRun {
  private static final int BODY_BYTES = 1024;
  private static final int FIFO_GROUPS = 500;
  private static final int HEAP_MEGABYTES = 96;
  private static final String SINK_OPTIONS = "concurrency: 50, timeout: 4";

  /** Time to recover, so that faults in a row do not add up to one that outlasts a lease. */
  private static final Duration RESPITE = Duration.ofSeconds(1);

  private final World world;
  private final Fleet fleet;
  private final int messages;
  private final List<Double> heap = new ArrayList<>();
  private int kills;

  private FaultRun(World world, Fleet fleet, int messages) {
    this.world = world;
    this.fleet = fleet;
    this.messages = messages;
  }

  static Outcome run(Path launcher, Path logs, boolean fifo, int messages, long seed)
      throws InterruptedException {
    String name = fifo ? "fifo" : "standard";
    var launch = new Worker.Launch(launcher, logs.resolve(name), HEAP_MEGABYTES, SINK_OPTIONS);
    Duration timeLimit = Duration.ofMinutes(5).plusMillis(messages / 2);
    try (var world = new World(messages, BODY_BYTES, fifo ? FIFO_GROUPS : 0, seed);
        var fleet = new Fleet(world, launch, timeLimit)) {
      var run = new FaultRun(world, fleet, messages);
      List<Check> checks = new ArrayList<>();
      checks.add(run.follow(Step.plan(messages, new Random(seed))));
      checks.add(world.ask(world.books::nothingLost));
      if (fifo) {
        checks.add(world.ask(world.books::inOrder));
      }
      checks.add(world.ask(world.books::repeatsBounded));
      checks.add(Levels.heapIsFlat(run.heap));
      checks.add(fleet.stops.check());
      return new Outcome(name + " queue, seed " + seed + "; " + run.strikes(), checks);
    }
  }

  private Check follow(List<Step> plan) throws InterruptedException {
    Instant start = Instant.now();
    try {
      fleet.start(Fleet.SIZE);
      for (int i = 0; i < plan.size(); i++) {
        // Each step sends its own share, so that every fault meets traffic at any speed.
        int sent = (int) ((i + 1L) * messages / plan.size());
        Step step = plan.get(i);
        System.err.printf(
            "%tT step %d of %d, up to message %d: fault %s, signal %s%n",
            System.currentTimeMillis(), i + 1, plan.size(), sent, step.fault(), step.signal());
        take(step, sent);
        fleet.awaitRemoved(sent - messages / plan.size() / 2);
        heap.add(fleet.steady().liveHeapMegabytes());
      }
      fleet.awaitRemoved(messages);
      fleet.terminateAll();
    } catch (IOException e) {
      return new Check("finished", false, String.valueOf(e.getMessage()));
    }
    long seconds = Duration.between(start, Instant.now()).toSeconds();
    return Check.of("finished", true, "queue empty after %d s and %d kills", seconds, kills);
  }

  private void take(Step step, int sent) throws IOException, InterruptedException {
    boolean calm = step.fault() == Fault.NONE;
    if (step.signal() != Signal.NONE) {
      fleet.awaitPolling();
    }
    if (calm && step.signal() == Signal.TERM) {
      world.tell(world.weather::endHangs);
    }
    world.begin(step.fault());
    world.tell(() -> world.queue.sendUpTo(sent));
    Thread.sleep(step.before());
    if (step.signal() == Signal.KILL) {
      fleet.killAndRestart(step.slot());
      kills++;
    } else if (step.signal() == Signal.TERM) {
      fleet.terminateAndRestart(step.slot(), calm);
    }
    Thread.sleep(step.after());
    world.end(step.fault());
    // No fault may begin during a calm stop. Any other stop runs on into the next steps.
    if (calm && step.signal() == Signal.TERM) {
      fleet.awaitExits();
    }
    Thread.sleep(RESPITE);
  }

  private String strikes() {
    return world.ask(world.weather::strikesSoFar).entrySet().stream()
        .map(each -> each.getValue() + " " + each.getKey().name().toLowerCase(Locale.ROOT))
        .collect(Collectors.joining(", ", "injected: ", ""));
  }
}
