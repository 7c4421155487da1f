package dev.sluice.bench.peer;

import dev.sluice.bench.standin.Bodies;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Virtual threads that make numbered bodies and publish them, until the process is ended. */
final class Producers {
  private Producers() {}

  /** Each thread gets an endless supply of bodies, in which no two are the same. */
  static void run(int threads, int bodyBytes, Consumer<Supplier<String>> publishOnce)
      throws InterruptedException {
    var bodies = new Bodies(bodyBytes);
    var sequence = new AtomicInteger();
    Supplier<String> next = () -> bodies.text(sequence.getAndIncrement());
    for (int i = 0; i < threads; i++) {
      Thread.startVirtualThread(
          () -> {
            while (true) {
              publishOnce.accept(next);
            }
          });
    }
    Thread.currentThread().join();
  }
}
