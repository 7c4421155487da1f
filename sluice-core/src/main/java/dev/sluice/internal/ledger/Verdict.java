package dev.sluice.internal.ledger;

import dev.sluice.Outcome;

/**
 * How a message's delivery ended.
 *
 * @param ownAttempts the failed attempts that were the message's own fault
 * @param sink the name of the sink that it failed at, or empty
 */
public record Verdict(Outcome outcome, int ownAttempts, String sink) {
  public static final Verdict CONFIRMED = blameless(Outcome.ack());

  public static Verdict blameless(Outcome outcome) {
    return new Verdict(outcome, 0, "");
  }
}
