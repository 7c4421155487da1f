package dev.sluice.bench.soak;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Gives one process a backlog many times its heap, and an endpoint that stalls at first. */
final class MemoryRun {
  private static final int MESSAGES = 2000;
  private static final int BODY_BYTES = 1 << 20;
  private static final int HEAP_MEGABYTES = 128;
  private static final int STALL_SECONDS = 20;
  private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

  /** More slots than the heap could fill, so that only the bound on bytes can stop the intake. */
  private static final String SINK_OPTIONS = "concurrency: 200, timeout: null";

  private MemoryRun() {}

  static Outcome run(Path launcher, Path logs) throws InterruptedException {
    var launch = new Worker.Launch(launcher, logs.resolve("memory"), HEAP_MEGABYTES, SINK_OPTIONS);
    try (var world = new World(MESSAGES, BODY_BYTES, 0, 0);
        var fleet = new Fleet(world, launch, TIME_LIMIT)) {
      List<Integer> held = new ArrayList<>();
      Check finished = stallAndDrain(world, fleet, held);
      return new Outcome(
          "%d bodies of 1 MiB, a heap of %d MB, the endpoint stalled for %d s"
              .formatted(MESSAGES, HEAP_MEGABYTES, STALL_SECONDS),
          List.of(
              finished,
              Levels.heldLevelsOff(held, MESSAGES),
              world.ask(world.books::nothingLost),
              world.ask(world.books::repeatsBounded),
              fleet.stops.check()));
    }
  }

  private static Check stallAndDrain(World world, Fleet fleet, List<Integer> held)
      throws InterruptedException {
    try {
      world.tell(world.endpoint::stall);
      world.tell(() -> world.queue.sendUpTo(MESSAGES));
      fleet.start(1);
      fleet.await("a first request", () -> world.endpoint.waiting() > 0);
      for (int second = 0; second < STALL_SECONDS; second++) {
        Thread.sleep(Duration.ofSeconds(1));
        held.add(world.ask(world.books::held));
      }
      world.tell(world.endpoint::resume);
      fleet.awaitRemoved(MESSAGES);
      double peak = fleet.steady().peakResidentMegabytes();
      fleet.terminateAll();
      return Check.of("finished", true, "queue empty; peak resident memory %.0f MB", peak);
    } catch (IOException e) {
      return new Check("finished", false, String.valueOf(e.getMessage()));
    }
  }
}
