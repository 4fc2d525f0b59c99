package dev.skep.api.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.error.SkepException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingTest {
  private static <T> T parse(ValueType<T> type, String text) {
    return Setting.session("a.key", type, "", "").parse(text);
  }

  @ParameterizedTest
  @CsvSource({
    "20000000, 20000000",
    "' 10Mb ', 10485760",
    "1 GB, 1073741824",
    "2k, 2048",
    "7bytes, 7",
    "-1, -1"
  })
  void readsSizes(String text, long bytes) {
    assertThat(parse(ValueType.SIZE, text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "mb", "1.5gb", "10 parsecs", "9999999999pb", "1kmb"})
  void refusesWhatIsNotASize(String text) {
    assertThatThrownBy(() -> parse(ValueType.SIZE, text))
        .isInstanceOf(SkepException.class)
        .hasMessageContainingAll("a.key", "a size", "'" + text + "'");
  }

  @ParameterizedTest
  @CsvSource({
    "30, PT30S",
    "500ms, PT0.5S",
    "15M, PT15M",
    "4 hours, PT4H",
    "7d, PT168H",
    "-2s, PT-2S"
  })
  void readsTimesInTheKeysOwnUnit(String text, Duration time) {
    assertThat(parse(ValueType.duration(ChronoUnit.SECONDS), text)).isEqualTo(time);
  }

  @Test
  void readsWordsInAnyCase() {
    assertThat(parse(ValueType.FLAG, "TRUE")).isTrue();
    assertThat(parse(ValueType.oneOf("spark", "mr"), "Spark")).isEqualTo("spark");
    assertThat(parse(ValueType.LIST, "a, b,,\n c")).containsExactly("a", "b", "c");
    assertThatThrownBy(() -> parse(ValueType.FLAG, "yes")).hasMessageContaining("true or false");
  }

  @Test
  void checksRanges() {
    assertThat(parse(ValueType.integer(1, 5), "5")).isEqualTo(5);
    assertThatThrownBy(() -> parse(ValueType.integer(1, 5), "6"))
        .hasMessageContaining("from 1 to 5");
  }

  @Test
  void fallsBackToTheDefaultAndNeverPrintsAValue() {
    Setting<Integer> limit = Setting.session("limit", ValueType.atLeast(0), "3", "");
    Settings settings = Settings.DEFAULTS.with("limit", "42");
    assertThat(settings.get(limit)).isEqualTo(42);
    assertThat(settings.without("limit").get(limit)).isEqualTo(3);
    assertThat(settings.toString()).contains("limit").doesNotContain("42");
  }
}
