package dev.skep.compiler.function.runtime;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Values read from strings, as CAST reads them. */
public final class TextValues {
  private static final Set<String> FALSE_WORDS = Set.of("", "0", "false", "no", "off");
  private static final int NANO_DIGITS = 9;

  /** What follows, such as a time zone, is ignored. */
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(-?\\d{1,4})-(\\d\\d?)-(\\d\\d?)(?!\\d)(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d+))?)?)?");

  private TextValues() {}

  public static boolean toBoolean(UTF8String text) {
    return !FALSE_WORDS.contains(text.toString().toLowerCase(Locale.ROOT));
  }

  public static @Nullable Double toDouble(UTF8String text) {
    try {
      return Double.valueOf(text.toString());
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  public static @Nullable Integer toDate(UTF8String text) {
    return parse(text, parts -> (int) date(parts).toEpochDay());
  }

  public static @Nullable Long toTimestamp(UTF8String text) {
    return parse(
        text,
        parts -> {
          String fraction =
              (requireNonNullElse(parts.group(7), "") + "0".repeat(NANO_DIGITS))
                  .substring(0, NANO_DIGITS);
          return DateTimeUtils.localDateTimeToMicros(
              date(parts)
                  .atTime(
                      number(parts, 4),
                      number(parts, 5),
                      number(parts, 6),
                      Integer.parseInt(fraction)));
        });
  }

  private static <T> @Nullable T parse(UTF8String text, Function<Matcher, T> value) {
    Matcher parts = DATE_TIME.matcher(text.toString().strip());
    try {
      return parts.lookingAt() ? value.apply(parts) : null;
    } catch (DateTimeException outOfRange) {
      return null;
    }
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(requireNonNullElse(parts.group(group), "0"));
  }
}
