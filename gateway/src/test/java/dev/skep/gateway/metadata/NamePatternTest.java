package dev.skep.gateway.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePatternTest {
  @ParameterizedTest
  @CsvSource({
    "%, sales, true",
    "%, '', true",
    "SA%, sales, true",
    "s_les, sales, true",
    ".*, sales, true",
    "*es, sales, true",
    "a|sales, sales, true",
    "%a%b, aab_ab, true",
    "a\\_b, a_b, true",
    "a\\_b, axb, false",
    "sale, sales, false",
    "sales_, sales, false",
    "'', sales, false",
    "%x%, sales, false",
    "(, (, true",
    "[a-z]+, sales, false"
  })
  void matches(String pattern, String name, boolean expected) {
    assertThat(NamePattern.of(pattern).test(name)).isEqualTo(expected);
  }

  @Test
  void manyWildcardsDoNotBacktrackWithoutEnd() {
    assertThat(NamePattern.of("%a".repeat(60) + "b").test("a".repeat(128))).isFalse();
  }
}
