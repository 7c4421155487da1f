package dev.sluice.bench.contender;

import dev.sluice.bench.peer.BareLoop;
import dev.sluice.bench.peer.SpringPeer;
import dev.sluice.bench.result.Row;
import java.nio.file.Path;
import java.util.List;

/** Every contender, in the order of the report. */
public final class Contenders {
  private Contenders() {}

  public static List<Contender> all(Path repository) {
    return List.of(
        new SluiceCommand(repository.resolve("sluice")),
        new JvmPeer(Row.SPRING, "Spring Cloud AWS SQS", SpringPeer.class, /* keepsOrder= */ true),
        new NodePeer(repository.resolve("sluice-bench/node-peer/main.js")),
        new JvmPeer(
            Row.BARE_LOOP,
            "The floor: an AWS SDK loop with no renewal, retry or ordering",
            BareLoop.class,
            /* keepsOrder= */ false));
  }
}
