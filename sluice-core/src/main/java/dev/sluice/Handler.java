package dev.sluice;

import java.util.Map;
import java.util.function.UnaryOperator;

/** Handles one message. It may block: it runs on a virtual thread, with its lease renewed. */
@FunctionalInterface
public interface Handler {
  /** Returns what should become of the message. A throw or a null means a retry with backoff. */
  Outcome handle(Message message) throws Exception;

  /** Returns this handler inside a middleware, which is any function that wraps a handler. */
  default Handler wrappedIn(UnaryOperator<Handler> middleware) {
    return middleware.apply(this);
  }

  /** Returns a handler of decoded values. A message that cannot be decoded is rejected. */
  static <T> Handler of(Codec<T> codec, Typed<T> handler) {
    return message -> {
      T value;
      try {
        value = codec.decode(message.body());
      } catch (Exception | StackOverflowError e) {
        return Outcome.reject("it cannot be decoded: " + e.getMessage());
      }
      return handler.handle(value, message);
    };
  }

  /** Routes by the value of a header, and rejects a message that has no route. */
  static Handler byHeader(String name, Map<String, Handler> routes) {
    return byHeader(
        name, routes, message -> Outcome.reject("header " + name + " is missing or has no route"));
  }

  /** Routes by the value of a header. A message that has no route goes to {@code otherwise}. */
  static Handler byHeader(String name, Map<String, Handler> routes, Handler otherwise) {
    Map<String, Handler> fixed = Map.copyOf(routes);
    return message -> message.header(name).map(fixed::get).orElse(otherwise).handle(message);
  }

  /**
   * Handles one decoded message.
   *
   * @param <T> the type of the value
   */
  @FunctionalInterface
  interface Typed<T> {
    /** As {@link Handler#handle}, with the decoded body. */
    Outcome handle(T value, Message message) throws Exception;
  }
}
