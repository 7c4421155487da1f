package dev.sluice.internal.publish;

import dev.sluice.PublishResult;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One message, from its caller to its result. */
final class Publish {
  final Entry entry;

  /** The key whose earlier messages it must wait for, if any. */
  final @Nullable String line;

  /** The same for the messages that were handed over together. */
  final Object caller;

  final CompletableFuture<PublishResult> result = new CompletableFuture<>();
  int attemptsLeft;

  Publish(Entry entry, @Nullable String line, Object caller, int attempts) {
    this.entry = entry;
    this.line = line;
    this.caller = caller;
    this.attemptsLeft = attempts;
  }
}
