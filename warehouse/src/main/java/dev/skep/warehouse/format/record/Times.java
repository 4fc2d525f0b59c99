package dev.skep.warehouse.format.record;

import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;

/**
 * Converts dates and timestamps to and from the forms in which files hold them. In memory, a date
 * is days and a timestamp is microseconds since 1970, as wall-clock time in the proleptic Gregorian
 * calendar.
 */
public final class Times {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  /** 1582-10-15. Before it, the hybrid calendar of Hive's files is the Julian one. */
  public static final int FIRST_GREGORIAN_DAY = -141_427;

  private Times() {}

  public static String formatDate(int days) {
    return LocalDate.ofEpochDay(days).toString();
  }

  public static String formatTimestamp(InternalRow time) {
    return formatTimestamp(NanoTimes.toLocalDateTime(time));
  }

  /** A {@code DateTimeFormatter} would take most of the time of a large fetch of timestamps. */
  public static String formatTimestamp(LocalDateTime time) {
    StringBuilder text = new StringBuilder(32).append(time.toLocalDate());
    appendTwoDigits(text.append(' '), time.getHour());
    appendTwoDigits(text.append(':'), time.getMinute());
    appendTwoDigits(text.append(':'), time.getSecond());
    int nanos = time.getNano();
    if (nanos > 0) {
      text.append('.');
      for (int unit = 100_000_000; nanos > 0; unit /= 10) {
        text.append((char) ('0' + nanos / unit));
        nanos %= unit;
      }
    }
    return text.toString();
  }

  private static void appendTwoDigits(StringBuilder text, int value) {
    text.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
  }

  public static long micros(long seconds, int nanos) {
    return Math.addExact(Math.multiplyExact(seconds, MICROS_PER_SECOND), nanos / 1000);
  }

  public static long seconds(long micros) {
    return Math.floorDiv(micros, MICROS_PER_SECOND);
  }

  public static int nanos(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
  }

  public static int dayFromHybrid(int day) {
    return RebaseDateTime.rebaseJulianToGregorianDays(day);
  }

  public static int dayToHybrid(int day) {
    return RebaseDateTime.rebaseGregorianToJulianDays(day);
  }

  public static long microsFromHybrid(long micros) {
    int day = (int) Math.floorDiv(micros, MICROS_PER_DAY);
    return micros + (dayFromHybrid(day) - day) * MICROS_PER_DAY;
  }

  public static long microsToHybrid(long micros) {
    int day = (int) Math.floorDiv(micros, MICROS_PER_DAY);
    return micros + (dayToHybrid(day) - day) * MICROS_PER_DAY;
  }
}
