package dev.sluice.simulation;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/** A manual clock, and what is to happen on it. */
final class Clock {
  private record Task(long at, long order, Runnable action) {}

  private final PriorityQueue<Task> tasks =
      new PriorityQueue<>(Comparator.comparingLong(Task::at).thenComparingLong(Task::order));
  private long now;
  private long scheduled;

  long now() {
    return now;
  }

  void at(long time, Runnable action) {
    tasks.add(new Task(Math.max(now, time), scheduled++, action));
  }

  void after(long delay, Runnable action) {
    at(now + delay, action);
  }

  /** Returns whether the condition came true by the deadline. */
  boolean runUntil(long deadline, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (tasks.isEmpty() || tasks.peek().at() > deadline) {
        now = deadline;
        return false;
      }
      Task task = tasks.remove();
      now = task.at();
      task.action().run();
    }
    return true;
  }
}
