package dev.sluice.bench.standin;

import java.util.UUID;

/** Message ids in the shape of the real ones. */
final class MessageIds {
  private static final long HIGH_BITS = 0x5fea7756_0ea4_451aL;
  private static final long LOW_BITS = 0xa703_0000_0000_0000L;

  private MessageIds() {}

  static String of(int sequence) {
    return new UUID(HIGH_BITS, LOW_BITS | sequence).toString();
  }
}
