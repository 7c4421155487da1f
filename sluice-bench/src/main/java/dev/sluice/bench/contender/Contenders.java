package dev.sluice.bench.contender;

import java.nio.file.Path;
import java.util.List;

/** Every contender, in the order of the report. */
public final class Contenders {
  private Contenders() {}

  public static List<Contender> all(Path repository) {
    return List.of(
        new Sluice(new SluiceCommand(repository.resolve("sluice"))),
        new Spring(),
        new NodePeer(repository.resolve("sluice-bench/node-peer/main.js")),
        new Floor());
  }
}
