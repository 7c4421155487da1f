package dev.sluice.sinks.http;

import dev.sluice.Fault;
import dev.sluice.Outcome;
import java.time.Duration;
import java.time.Instant;

/** Says whose fault a reply is. */
final class Verdicts {
  private Verdicts() {}

  static Outcome of(Reply reply, Target target) {
    return switch (reply) {
      case Reply.Answer answer when answer.isSuccess() -> Outcome.ack();
      case Reply.Answer answer -> {
        Duration retryAfter = answer.retryAfter(Instant.now());
        Fault fault = faultOf(answer.status());
        // The reply's body is left out: servers echo what they were sent, tokens included.
        String reason = target + " answered HTTP " + answer.status();
        // The header says that a later try is welcome, but waiting mends no bad body.
        yield retryAfter == null || fault == Fault.REFUSED
            ? Outcome.failure(fault, reason)
            : new Outcome.Failure(Fault.THROTTLED, reason, retryAfter);
      }
      case Reply.Silence silence when !silence.sent() ->
          Outcome.failure(
              Fault.UNAVAILABLE, "cannot connect to " + target + ": " + silence.cause());
      case Reply.Silence silence ->
          Outcome.failure(
              target.isIdempotent() ? Fault.TRANSIENT : Fault.IN_DOUBT,
              "no answer from " + target + ": " + silence.cause());
    };
  }

  private static Fault faultOf(int status) {
    return switch (status) {
      case 400, 413, 415, 422 -> Fault.REFUSED;
      case 401, 403, 404, 502, 503, 504 -> Fault.UNAVAILABLE;
      case 429 -> Fault.THROTTLED;
      case 408 -> Fault.TRANSIENT;
      default -> {
        // Following a redirect would turn a POST into a GET, whose 200 confirms nothing.
        if (status >= 300 && status < 400) {
          yield Fault.UNAVAILABLE;
        }
        yield status >= 500 ? Fault.TRANSIENT : Fault.UNEXPLAINED;
      }
    };
  }
}
