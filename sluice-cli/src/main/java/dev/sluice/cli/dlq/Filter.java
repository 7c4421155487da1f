package dev.sluice.cli.dlq;

import dev.sluice.DeadLetter;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which dead letters a command is about. All the conditions must hold.
 *
 * @param reasons any of these, in any letter case; empty for every reason
 * @param text found in the body or the error, exactly
 */
public record Filter(
    List<String> reasons,
    Optional<Instant> before,
    Optional<Instant> after,
    Optional<String> text) {
  private static final Pattern AGE = Pattern.compile("(\\d{1,9}) ?([SMHD])");

  /** Returns whether the dead letter is one of them. One with no time is of no age. */
  public boolean matches(DeadLetter letter) {
    boolean dated = letter.time().isAfter(Instant.EPOCH);
    return (reasons.isEmpty()
            || reasons.stream()
                .anyMatch(reason -> reason.strip().equalsIgnoreCase(letter.reason())))
        && before.map(limit -> dated && letter.time().isBefore(limit)).orElse(true)
        && after.map(limit -> dated && !letter.time().isBefore(limit)).orElse(true)
        && text.map(
                part -> letter.error().contains(part) || letter.original().text().contains(part))
            .orElse(true);
  }

  /**
   * Reads an RFC 3339 time, a date in UTC, or an age such as {@code 7d}.
   *
   * @throws IllegalArgumentException if it is none of those
   */
  public static Instant time(String typed, Instant now) {
    String text = typed.strip().toUpperCase(Locale.ROOT);
    Matcher age = AGE.matcher(text);
    try {
      if (age.matches()) {
        return now.minus(
            Duration.parse((age.group(2).equals("D") ? "P" : "PT") + age.group(1) + age.group(2)));
      }
      return text.length() == "2000-01-01".length()
          ? LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant()
          : OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "expected an age such as 7d, 24h, 30m or 10s, a date, or a time such as 2027-01-31T08:00:00Z",
          e);
    }
  }
}
