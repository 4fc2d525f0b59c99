package dev.skep.warehouse.format.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class TimesTest {
  private static final DateTimeFormatter REFERENCE =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  /** The years run from about -14000 to 18000, and the fractions have every length. */
  @Test
  void aTimestampIsFormattedAsTheJdkWould() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 10_000; i++) {
      int unit = (int) Math.pow(10, random.nextInt(10));
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(
              random.nextLong(-500_000_000_000L, 500_000_000_000L),
              random.nextInt(1_000_000_000) / unit * unit,
              ZoneOffset.UTC);

      assertThat(Times.formatTimestamp(time)).isEqualTo(REFERENCE.format(time));
    }
  }
}
