package dev.skep.api.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTypeTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "int",
        "timestamp with local time zone",
        "decimal(38,10)",
        "char(3)",
        "varchar(65535)",
        "map<string,array<struct<a:int,b:decimal(8,2)>>>",
        "uniontype<int,string>"
      })
  void readsWhatItPrints(String text) {
    assertThat(HiveType.parse(text)).hasToString(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DECIMAL | decimal(10,0)",
        "decimal( 5 ) | decimal(5,0)",
        "MAP < STRING , Int > | map<string,int>",
        "struct<`Name`:string> | struct<Name:string>"
      })
  void readsLooserSpellings(String text, String canonical) {
    assertThat(HiveType.parse(text)).hasToString(canonical);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "number",
        "array<int",
        "array<int,int>",
        "map<int>",
        "int>",
        "char",
        "char(0)",
        "decimal(39,0)",
        "decimal(2,3)",
        "struct<a>"
      })
  void refusesWhatIsNotAType(String text) {
    assertThatThrownBy(() -> HiveType.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void refusesDeepNestingBeforeTheStackDoes() {
    assertThatThrownBy(() -> HiveType.parse("array<".repeat(100_000)))
        .hasMessageContaining("at most 100 deep");
  }
}
