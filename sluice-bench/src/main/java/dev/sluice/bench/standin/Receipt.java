package dev.sluice.bench.standin;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Random;

/** One receive of one message, which a receipt handle names. */
public record Receipt(int sequence, int receiveCount) {
  private static final HexFormat HEX = HexFormat.of();
  private static final int NUMBERS_LENGTH = 16;

  /** Real handles are about 400 characters, and a consumer pays for parsing and signing each. */
  private static final String FILLER = filler();

  String handle() {
    return HEX.toHexDigits(sequence) + HEX.toHexDigits(receiveCount) + FILLER;
  }

  public static Optional<Receipt> parse(String handle) {
    if (handle.length() != NUMBERS_LENGTH + FILLER.length() || !handle.endsWith(FILLER)) {
      return Optional.empty();
    }
    try {
      long numbers = HexFormat.fromHexDigitsToLong(handle, 0, NUMBERS_LENGTH);
      return Optional.of(new Receipt((int) (numbers >>> Integer.SIZE), (int) numbers));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static String filler() {
    byte[] noise = new byte[295];
    new Random(0).nextBytes(noise);
    return Base64.getEncoder().encodeToString(noise);
  }
}
