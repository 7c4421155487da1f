package dev.sluice.bench.peer;

import java.util.stream.Stream;

/** The floor for publishing: virtual threads that each send full batches, with no retry. */
public final class BarePublisher {
  private static final int BATCH = 10;

  private BarePublisher() {}

  public static void main(String[] args) throws InterruptedException {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    // Large bodies fill a batch before there are ten.
    int batch = Math.min(BATCH, settings.route().largestBatchBytes() / settings.bodyBytes());
    int loops = Math.ceilDiv(settings.concurrency(), batch);
    BatchSender sender = BatchSender.to(settings, loops);
    Producers.run(
        loops,
        settings.bodyBytes(),
        bodies -> sender.send(Stream.generate(bodies).limit(batch).toList()));
  }
}
