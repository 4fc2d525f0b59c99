package dev.skep.benchmarks.answer;

import static dev.skep.benchmarks.answer.Agreement.Level.DIFFERENT;
import static dev.skep.benchmarks.answer.Agreement.Level.SAME;
import static dev.skep.benchmarks.answer.Agreement.Level.TIED;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerComparisonTest {
  private static final String UNORDERED = "SELECT k, v FROM t";
  private static final String TOP_TWO = "SELECT k, v FROM t ORDER BY t.k LIMIT 2";

  @Test
  void rowsMayComeInAnyOrderWithoutOrderBy() {
    assertThat(compare(UNORDERED, answer("1 a", "2 b"), answer("2 b", "1 a")).level())
        .isEqualTo(SAME);
  }

  @Test
  void duplicatesAreCounted() {
    assertThat(compare(UNORDERED, answer("1 a", "1 a", "2 b"), answer("1 a", "2 b", "2 b")))
        .isEqualTo(Agreement.different("unexpected row [2, b]"));
  }

  @Test
  void shapesMustMatch() {
    assertThat(compare(UNORDERED, answer("1 a", "2 b"), answer("1 a")).detail())
        .isEqualTo("1 rows instead of 2");
    assertThat(compare(UNORDERED, answer(), new Answer(List.of("k"), List.of())).detail())
        .isEqualTo("1 columns instead of 2");
  }

  @Test
  void orderByFixesTheOrderOfKeysButNotOfTies() {
    String sql = "SELECT k, v FROM t ORDER BY k";
    Answer reference = answer("1 a", "1 b", "2 c");

    assertThat(compare(sql, reference, answer("1 b", "1 a", "2 c")).level()).isEqualTo(SAME);
    assertThat(compare(sql, reference, answer("2 c", "1 a", "1 b")).detail())
        .isEqualTo("row 1 is [2, c] instead of [1, a]");
  }

  @Test
  void anotherRowAtTheLimitMustTieAndExist() {
    Answer reference = answer("1 a", "2 b");
    Function<String, Answer> server =
        sql -> {
          assertThat(sql).isEqualTo("SELECT k, v FROM t ORDER BY t.k");
          return answer("1 a", "2 b", "2 c", "3 d");
        };

    assertThat(AnswerComparison.compare(TOP_TWO, reference, answer("1 a", "2 c"), server).level())
        .isEqualTo(TIED);
    assertThat(AnswerComparison.compare(TOP_TWO, reference, answer("1 a", "2 x"), server).level())
        .isEqualTo(DIFFERENT);
    assertThat(AnswerComparison.compare(TOP_TWO, reference, answer("1 a", "3 d"), server).level())
        .isEqualTo(DIFFERENT);
  }

  @Test
  void aLimitThatWasNotReachedExcusesNothing() {
    assertThat(compare(TOP_TWO, answer("1 a"), answer("1 b")).level()).isEqualTo(DIFFERENT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      SELECT * FROM t ORDER BY v DESC NULLS LAST, x.K LIMIT 5;          [1, 0]
      SELECT * FROM t order by 2, 1;                                    [1, 0]
      SELECT * FROM t ORDER BY substr(k, 1, 2), k - v, sum(k), v;       [1]
      SELECT * FROM t ORDER BY hidden, 7, k;                            [0]
      SELECT rank() OVER (ORDER BY k) FROM (SELECT * FROM t ORDER BY v); []
      SELECT * FROM t WHERE v IN (') ORDER BY k', '(');                 []
      """)
  void findsTheSortKeysAmongTheColumns(String sql, String columns) {
    assertThat(new Ordering(sql).sortedColumns(answer("1 a"))).hasToString(columns);
  }

  @Test
  void ignoresAmbiguousKeysAndThoseAfterAFloatingOne() {
    Answer answer =
        new Answer(List.of("a.n", "b.n", "x", "y"), List.of(new Row(List.of("n", "n", 0.5, "y"))));

    assertThat(new Ordering("SELECT * FROM a, b ORDER BY b.n, x, y").sortedColumns(answer))
        .containsExactly(2);
  }

  @ParameterizedTest
  @CsvSource({
    "1.50, 1.5, true",
    "0.333333, 0.33333333333, true",
    "0.33333, 0.33333333333, false",
    "12345678901234.56, 12345678901234.57, false",
    "9007199254740992, 9007199254740993, false",
    "1e12d, 1.0000000001e12d, true",
    "1e12d, 1.00000001e12d, false",
    "0.666667, 0.6666666666666666d, true",
    "Infinityd, 1e308d, false",
    "NULL, 0, false",
    "NULL, NULL, true",
    "a, A, false"
  })
  void toleratesOnlyRounding(String left, String right, boolean same) {
    assertThat(row(left).matches(row(right))).isEqualTo(same);
    assertThat(row(right).matches(row(left))).isEqualTo(same);
  }

  private static Agreement compare(String sql, Answer reference, Answer answer) {
    return AnswerComparison.compare(
        sql,
        reference,
        answer,
        unlimited -> {
          throw new AssertionError("No second query is needed");
        });
  }

  private static Answer answer(String... rows) {
    return new Answer(
        List.of("t.k", "v"), Arrays.stream(rows).map(AnswerComparisonTest::row).toList());
  }

  private static Row row(String values) {
    return new Row(Arrays.stream(values.split(" ")).map(AnswerComparisonTest::value).toList());
  }

  private static @Nullable Object value(String text) {
    if (text.matches("(Infinity|[\\d.e]+)d")) {
      return Double.valueOf(text.substring(0, text.length() - 1));
    }
    if (text.matches("[\\d.]+")) {
      return new BigDecimal(text);
    }
    return text.equals("NULL") ? null : text;
  }
}
