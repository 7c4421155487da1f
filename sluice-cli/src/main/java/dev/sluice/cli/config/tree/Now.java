package dev.sluice.cli.config.tree;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** The fields of {@code ${now.FIELD}}, in UTC. */
final class Now {
  private static final String STRFTIME = "strftime.";
  private static final Pattern DIRECTIVE = Pattern.compile("%(:z|.?)");

  private Now() {}

  static String format(Instant now, String field) {
    return DIRECTIVE.matcher(strftime(field)).replaceAll(match -> directive(now, match.group(1)));
  }

  private static String strftime(String field) {
    if (field.startsWith(STRFTIME)) {
      return field.substring(STRFTIME.length());
    }
    return switch (field) {
      case "date" -> "%F";
      case "datetime", "iso" -> "%FT%T%:z";
      case "year" -> "%Y";
      case "month" -> "%m";
      case "day" -> "%d";
      case "hour" -> "%H";
      case "minute" -> "%M";
      case "second" -> "%S";
      case "unix" -> "%s";
      default ->
          throw new IllegalArgumentException(
              "${now.FIELD} takes date, datetime, iso, year, month, day, hour, minute, second,"
                  + " unix or strftime.FORMAT");
    };
  }

  private static String directive(Instant now, String letter) {
    if (letter.equals("s")) {
      return Long.toString(now.getEpochSecond());
    }
    return DateTimeFormatter.ofPattern(pattern(letter), Locale.US)
        .format(now.atOffset(ZoneOffset.UTC));
  }

  private static String pattern(String letter) {
    return switch (letter) {
      case "Y" -> "uuuu";
      case "y" -> "uu";
      case "m" -> "MM";
      case "b" -> "MMM";
      case "B" -> "MMMM";
      case "d" -> "dd";
      case "j" -> "DDD";
      case "a" -> "EEE";
      case "A" -> "EEEE";
      case "H" -> "HH";
      case "I" -> "hh";
      case "p" -> "a";
      case "M" -> "mm";
      case "S" -> "ss";
      case "F" -> "uuuu-MM-dd";
      case "T" -> "HH:mm:ss";
      case "z" -> "xx";
      case ":z" -> "xxx";
      case "Z" -> "'UTC'";
      case "%" -> "'%'";
      default -> throw new IllegalArgumentException("strftime's %" + letter + " is not supported");
    };
  }
}
