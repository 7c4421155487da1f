package dev.sluice.examples;

import dev.sluice.ConnectedBroker;
import dev.sluice.Decoder;
import dev.sluice.Sink;
import dev.sluice.SqsBroker;
import dev.sluice.SqsQueue;
import dev.sluice.Summary;
import dev.sluice.sinks.jsonl.JsonLinesSink;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** Drains a queue into a file, with a relay built in code: {@code Archive QUEUE FILE}. */
public class Archive {
  public static void main(String[] args) throws IOException {
    try (Sink file = JsonLinesSink.open(Path.of(args[1]), true);
        ConnectedBroker broker = SqsBroker.create().connect()) {
      Summary summary =
          broker
              .relay(SqsQueue.of(args[0]))
              .decoder(Decoder.jsonWithMetadata())
              .to(file)
              .idleTimeout(Duration.ofSeconds(2))
              .start()
              .await();
      System.out.println(summary.problem().orElse("archived " + summary.stats().delivered()));
    }
  }
}
