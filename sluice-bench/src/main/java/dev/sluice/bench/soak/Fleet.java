package dev.sluice.bench.soak;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;

/** The processes of one run, each in a slot that a new one takes when it has been ended. */
final class Fleet implements AutoCloseable {
  static final int SIZE = 3;

  /** The slot that gets no signal before the end, so that a leak has time to show. */
  static final int STEADY = 0;

  /** Longer than any wait that a fault can cause: a hung receive, a lease and a pause together. */
  private static final Duration LONGEST_STALL = Duration.ofSeconds(60);

  private static final Duration GLANCE = Duration.ofMillis(50);

  private record Leaving(Worker worker, boolean calm, CompletableFuture<Integer> status) {}

  final Stops stops = new Stops();
  private final World world;
  private final Worker.Launch launch;
  private final long deadline;
  private final List<Worker> started = new ArrayList<>();
  private final List<Worker> slots = new ArrayList<>();
  private final List<Leaving> leaving = new ArrayList<>();

  Fleet(World world, Worker.Launch launch, Duration timeLimit) {
    this.world = world;
    this.launch = launch;
    deadline = System.nanoTime() + timeLimit.toNanos();
  }

  void start(int size) throws IOException, InterruptedException {
    while (slots.size() < size) {
      slots.add(launch());
    }
    awaitPolling();
  }

  Worker steady() {
    return slots.get(STEADY);
  }

  void killAndRestart(int slot) throws IOException {
    Worker victim = slots.get(slot);
    victim.requireAlive();
    victim.kill();
    world.tell(() -> world.books.killed(victim.name));
    slots.set(slot, launch());
  }

  /** The new process starts while the old one stops, as in a rolling deployment. */
  void terminateAndRestart(int slot, boolean calm) throws IOException {
    terminate(slots.get(slot), calm);
    slots.set(slot, launch());
  }

  void terminateAll() throws IOException, InterruptedException {
    awaitPolling();
    world.tell(world.weather::endHangs);
    for (Worker worker : slots) {
      terminate(worker, true);
    }
    slots.clear();
    awaitExits();
  }

  void awaitExits() throws IOException, InterruptedException {
    for (Leaving each : leaving) {
      try {
        stops.add(each.worker().name, each.calm(), each.status().get());
      } catch (ExecutionException e) {
        throw new IOException(each.worker().name + " outlasted its deadline after SIGTERM", e);
      }
    }
    leaving.clear();
  }

  /** Until it polls, a process may be a JVM that has no handler for SIGTERM yet. */
  void awaitPolling() throws IOException, InterruptedException {
    for (Worker worker : slots) {
      await(worker.name + " to poll", () -> world.queue.hasPolled(worker.name));
    }
  }

  void awaitRemoved(int count) throws IOException, InterruptedException {
    await(count + " deletes", () -> world.books.removedCount() >= count);
  }

  /** Waits for a state of the world, and throws if a process dies, all stall, or time is up. */
  void await(String what, BooleanSupplier condition) throws IOException, InterruptedException {
    int removed = -1;
    long movedAt = 0;
    while (!world.ask(condition::getAsBoolean)) {
      for (Worker worker : slots) {
        worker.requireAlive();
      }
      long now = System.nanoTime();
      int removedNow = world.ask(world.books::removedCount);
      if (removedNow != removed) {
        removed = removedNow;
        movedAt = now;
      }
      if (now - movedAt > LONGEST_STALL.toNanos()) {
        throw new IOException("stalled at " + removed + " deletes, waiting for " + what);
      }
      if (now - deadline > 0) {
        throw new IOException("out of time at " + removed + " deletes, waiting for " + what);
      }
      Thread.sleep(GLANCE);
    }
  }

  @Override
  public void close() {
    started.forEach(Worker::close);
  }

  private void terminate(Worker worker, boolean calm) throws IOException {
    worker.requireAlive();
    leaving.add(new Leaving(worker, calm, worker.terminate()));
  }

  private Worker launch() throws IOException {
    var worker = new Worker("sluice" + (started.size() + 1), launch, world);
    started.add(worker);
    return worker;
  }
}
