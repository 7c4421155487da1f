package dev.sluice.cli.config.model;

import dev.sluice.cli.output.Secrets;

/** A value that printing the model does not give away. */
public record Secret(String reveal) {
  @Override
  public String toString() {
    return Secrets.MASK;
  }
}
