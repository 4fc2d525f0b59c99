package dev.skep.gateway.web;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Formats times, durations, amounts and states for the console's pages. */
final class DisplayFormats {
  private static final DateTimeFormatter TODAY =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter ANOTHER_DAY =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB");

  private DisplayFormats() {}

  static String duration(Duration time) {
    if (time.toSeconds() < 1) {
      return time.toMillis() + " ms";
    } else if (time.toMinutes() < 1) {
      return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
    }
    if (time.toDays() > 0) {
      return time.toDays() + " d " + time.toHoursPart() + " h";
    }
    return time.toHours() < 1
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String bytes(long bytes) {
    double size = (double) bytes;
    int unit = 0;
    for (; size >= 1024 && unit < UNITS.size() - 1; unit++) {
      size /= 1024;
    }
    return String.format(
        Locale.ROOT, unit == 0 || size >= 100 ? "%.0f %s" : "%.1f %s", size, UNITS.get(unit));
  }

  /** Formats a time in UTC, which is also the log's zone. */
  static String time(Instant time, Instant now) {
    return (time.truncatedTo(ChronoUnit.DAYS).equals(now.truncatedTo(ChronoUnit.DAYS))
            ? TODAY
            : ANOTHER_DAY)
        .format(time);
  }

  /** {@code TIMED_OUT} as {@code Timed out}. */
  static String words(String constant) {
    return StringUtils.capitalize(constant.replace('_', ' ').toLowerCase(Locale.ROOT));
  }
}
