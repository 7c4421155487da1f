package dev.sluice.bench.peer;

import dev.sluice.ConnectedBroker;
import dev.sluice.Outgoing;
import dev.sluice.SqsBroker;
import java.net.URI;
import java.util.function.Consumer;

/** Sluice's publisher, called for one message at a time by each of many virtual threads. */
public final class LibraryPublisher {
  private LibraryPublisher() {}

  public static void main(String[] args) throws InterruptedException {
    Crash.onUncaughtException();
    var settings = PeerSettings.parse(args[0]);
    ConnectedBroker broker =
        SqsBroker.create()
            .region(settings.region())
            .endpoint(URI.create(settings.endpointUrl()))
            .connect();
    Consumer<Outgoing> publisher =
        settings.route().endsAtTopic()
            ? broker.snsPublisher(settings.destination())::publish
            : broker.sqsPublisher(settings.destination())::publish;
    Producers.run(
        settings.concurrency(),
        settings.bodyBytes(),
        bodies -> publisher.accept(Outgoing.of(bodies.get())));
  }
}
