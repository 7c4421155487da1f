package dev.sluice.bench.peer;

import dev.sluice.ConnectedBroker;
import dev.sluice.Outcome;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;
import java.net.URI;

/** Sluice's library, with a handler that does nothing. */
public final class LibraryHandler {
  private LibraryHandler() {}

  public static void main(String[] args) {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    try (ConnectedBroker broker =
        SqsBroker.create()
            .region(settings.region())
            .endpoint(URI.create(settings.sqsUrl()))
            .connect()) {
      broker.consume(
          SqsQueue.of(settings.queueUrl()).concurrency(settings.concurrency()),
          message -> Outcome.ack());
      broker.awaitShutdown();
    }
  }
}
