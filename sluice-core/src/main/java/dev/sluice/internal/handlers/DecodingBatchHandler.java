package dev.sluice.internal.handlers;

import dev.sluice.BatchHandler;
import dev.sluice.Codec;
import dev.sluice.Handler;
import dev.sluice.Message;
import dev.sluice.Outcome;
import java.util.ArrayList;
import java.util.List;

/** Decodes a batch, and hands on the messages that have a value. */
public record DecodingBatchHandler<T>(Codec<T> codec, BatchHandler.Typed<T> handler)
    implements BatchHandler {

  @Override
  public List<Outcome> handle(List<Message> messages) throws Exception {
    List<T> values = new ArrayList<>();
    List<Message> decoded = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    List<Outcome> outcomes = new ArrayList<>();
    Handler collect =
        Handler.of(
            codec,
            (value, message) -> {
              values.add(value);
              decoded.add(message);
              positions.add(outcomes.size());
              return Outcome.requeue(); // Replaced below.
            });
    for (Message message : messages) {
      outcomes.add(collect.handle(message));
    }
    if (values.isEmpty()) {
      return outcomes;
    }
    List<Outcome> answers = handler.handle(List.copyOf(values), List.copyOf(decoded));
    if (answers.size() != values.size()) {
      throw new IllegalStateException(
          answers.size() + " outcomes for " + values.size() + " values");
    }
    for (int i = 0; i < answers.size(); i++) {
      outcomes.set(positions.get(i), answers.get(i));
    }
    return outcomes;
  }
}
