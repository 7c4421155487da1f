package dev.sluice.cli.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.Attribute;
import dev.sluice.DeadLetter;
import dev.sluice.Message;
import dev.sluice.cli.output.Progress;
import dev.sluice.cli.output.Secrets;
import dev.sluice.cli.output.Terminal;
import dev.sluice.cli.runtime.StopRequest;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Dead letters for tests, and the means to read them back. */
public final class Letters {
  static final Filter ALL =
      new Filter(List.of(), Optional.empty(), Optional.empty(), Optional.empty());

  private Letters() {}

  /** Returns a rejected message whose id is its body. */
  public static DeadLetter of(String body, @Nullable String group, String origin) {
    return new DeadLetter(
        new Message(
            body, body.getBytes(UTF_8), Map.of("kind", Attribute.string("order")), group, 1),
        "rejected",
        "answered HTTP 422",
        422,
        1,
        Instant.parse("2020-01-01T00:00:00Z"),
        origin,
        "orders",
        "http");
  }

  /** Returns its line, with the line break. */
  public static String line(String body, @Nullable String group, String origin) {
    return new String(of(body, group, origin).toJson(), UTF_8) + "\n";
  }

  static String line(String body) {
    return line(body, null, "");
  }

  static Tally tally() {
    PrintWriter nowhere = new PrintWriter(new StringWriter());
    return new Tally(Progress.on(new Terminal(nowhere, nowhere, new Secrets())));
  }

  static List<String> bodies(Store store, Tally tally) {
    List<String> bodies = new ArrayList<>();
    new Pass(store, ALL, tally, new StopRequest())
        .forEach(
            Long.MAX_VALUE,
            batch -> batch.forEach(found -> bodies.add(found.letter().original().text())));
    return bodies;
  }

  static List<String> bodiesIn(Path file, Tally tally) {
    try (Store store = new FileStore(List.of(file), false, tally)) {
      return bodies(store, tally);
    }
  }
}
