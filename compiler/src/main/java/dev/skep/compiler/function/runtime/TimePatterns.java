package dev.skep.compiler.function.runtime;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.Serializable;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Formats and parses times by a user's pattern, in the session's zone. */
public record TimePatterns(ZoneId zone, Library library) implements Serializable {
  private static final LoadingCache<String, DateTimeFormatter> FORMATTERS =
      Caffeine.newBuilder()
          .maximumSize(1000)
          .build(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(pattern)
                      .toFormatter(Locale.US));

  /** Whose pattern letters and leniency apply. */
  public enum Library {
    /** {@link DateTimeFormatter}, as since Hive 4. */
    DATETIME,
    /** {@link SimpleDateFormat}, as before. */
    SIMPLE
  }

  public UTF8String formatSeconds(long epochSeconds, UTF8String pattern) {
    return format(Instant.ofEpochSecond(epochSeconds), pattern.toString());
  }

  public UTF8String formatTimestamp(long micros, UTF8String pattern) {
    return format(instant(micros), pattern.toString());
  }

  public long seconds(long micros) {
    return instant(micros).getEpochSecond();
  }

  @SuppressWarnings("JavaUtilDate")
  public @Nullable Long parseSeconds(UTF8String text, UTF8String pattern) {
    try {
      if (library == Library.SIMPLE) {
        Date parsed = simple(pattern.toString()).parse(text.toString(), new ParsePosition(0));
        return parsed == null ? null : parsed.toInstant().getEpochSecond();
      }
      TemporalAccessor parsed =
          FORMATTERS
              .get(pattern.toString())
              .withZone(zone)
              .parseBest(text.toString(), Instant::from, LocalDate::from);
      return parsed instanceof LocalDate date
          ? date.atStartOfDay(zone).toEpochSecond()
          : ((Instant) parsed).getEpochSecond();
    } catch (DateTimeException | IllegalArgumentException unreadable) {
      return null;
    }
  }

  private Instant instant(long micros) {
    return DateTimeUtils.microsToLocalDateTime(micros).atZone(zone).toInstant();
  }

  private UTF8String format(Instant instant, String pattern) {
    return UTF8String.fromString(
        library == Library.SIMPLE
            ? simple(pattern).format(Date.from(instant))
            : FORMATTERS.get(pattern).format(instant.atZone(zone)));
  }

  private SimpleDateFormat simple(String pattern) {
    SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
    format.setTimeZone(TimeZone.getTimeZone(zone));
    return format;
  }
}
