package dev.skep.sql.odbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.error.SkepException;
import dev.skep.sql.lexer.Lexer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The text that escapes become. What it evaluates to is tested against a server. */
class EscapesTest {
  private static String toHiveQl(String sql) {
    return Escapes.toHiveQl(sql, Lexer.tokenize(sql));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " SELECT '{fn now()}', \"{d '2024-01-01'}\", `{t 'x'}` /* {fn a()} */ FROM t -- {call p}",
        "-- {fn now()}",
        "SELECT ${d}, ${fn}, {other}",
        "SELECT '\\'}', 'escape'"
      })
  void otherTextIsKept(String sql) {
    assertThat(toHiveQl(sql)).isEqualTo(sql);
  }

  @Test
  void escapesNestAndNeverJoinTheirNeighbours() {
    assertThat(toHiveQl("a AND{fn LEFT({ FN ucase(f(x, y)) }, 1 -- one\n)}IN(1)"))
        .isEqualTo("a AND substr( ucase(f(x, y)) , 1, 1) IN(1)");
  }

  @Test
  void argumentsAreNotReadAsTemplates() {
    assertThat(toHiveQl("{fn IFNULL('#2', '$1\\\\')}")).isEqualTo(" coalesce('#2', '$1\\\\') ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT {fn LEFT(a)}                     | line 1:11 {fn LEFT} takes 2 arguments, but got 1
      SELECT {fn LEFT(a, )}                   | cannot recognize input near ')'
      SELECT {fn NOW() FROM t                 | mismatched input 'FROM' expecting }
      SELECT {fn UCASE(a}                     | mismatched input '}' expecting )
      SELECT {d 2024}                         | expecting a string
      SELECT {fn CONVERT(a, SQL_XML)}         | knows no type SQL_XML
      SELECT {fn TIMESTAMPADD(days, 1, a)}    | knows no unit days
      SELECT a LIKE 'x' {escape '!!'}         | takes one character
      SELECT a LIKE 'x!' {escape '!'}         | ends with its escape character
      SELECT a LIKE b {escape '!'}            | not one string literal
      {? = call p(1)}                         | stored procedures
      """)
  void mistakesAreNamed(String sql, String message) {
    assertThatThrownBy(() -> toHiveQl(sql))
        .isInstanceOf(SkepException.class)
        .hasMessageContaining(message);
  }

  @Test
  void nestingIsBounded() {
    assertThatThrownBy(() -> toHiveQl("{fn ATAN2(1, ".repeat(40) + "1" + ")}".repeat(40)))
        .hasMessageContaining("add more than 1000000 characters");
    assertThatThrownBy(() -> toHiveQl("{fn ABS(".repeat(10_000)))
        .hasMessageContaining("nested more than 300 deep");
  }
}
