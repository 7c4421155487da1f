package dev.sluice.internal.aws;

import dev.sluice.SluiceException;
import dev.sluice.internal.Text;
import org.jspecify.annotations.Nullable;

/**
 * A queue or a topic, as errors name it.
 *
 * @param location its URL or ARN if known, else its name
 */
public record Resource(boolean isQueue, String name, String location) {
  public SluiceException failure(String line, @Nullable Throwable cause) {
    return isQueue
        ? new SluiceException.Queue(name, Text.printable(line), cause)
        : new SluiceException.Topic(name, Text.printable(line), cause);
  }

  String kind() {
    return isQueue ? "queue" : "topic";
  }

  @Override
  public String toString() {
    return kind() + " " + name;
  }
}
