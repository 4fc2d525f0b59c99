package dev.skep.integration.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How queries are read: labels, precedence, positions in errors, and the limits on their size. */
@Tag(QueryRunner.TAG)
class QueryTextTest {
  private static QuerySession sql;

  @BeforeAll
  static void load() {
    sql = QueryRunner.shared().connectToNewDatabase();
    sql.execute(
        "CREATE TABLE t (a INT, s STRUCT<x:INT>)", "INSERT INTO t SELECT 1, named_struct('x', 2)");
  }

  @AfterAll
  static void disconnect() {
    sql.close();
  }

  @Test
  void labelsAreHives() {
    assertThat(sql.labels("SELECT *, a + 1 FROM t")).containsExactly("t.a", "t.s", "_c1");
    assertThat(sql.labels("SELECT t.s.x, (a), a, T.A, -a AS Neg FROM t"))
        .containsExactly("x", "a", "a_1", "t.a", "neg");
    assertThat(sql.labels("SELECT t.a FROM t UNION ALL SELECT t.a FROM t")).containsExactly("a");
  }

  /** LibreOffice Base writes such names, to read a row again by its key. */
  @Test
  void aColumnMayBeNamedWithItsDatabase() {
    String database = sql.value("SELECT current_database()");
    sql.execute("CREATE VIEW v AS SELECT %1$s.t.a FROM %1$s.t".formatted(database));
    assertThat(
            sql.value(
                """
                SELECT `%1$s`.`t`.`a`, max(%1$s.T.s.x) FROM t
                WHERE EXISTS (SELECT 1 FROM v WHERE %1$s.v.a = %1$s.t.a)
                GROUP BY %1$s.t.a HAVING %1$s.t.a = 1 ORDER BY %1$s.t.a
                """
                    .formatted(database)))
        .isEqualTo("1 | 2");
    assertThat(
            sql.value(
                "SELECT %1$s.t.a FROM t, (SELECT named_struct('a', 7) AS t) %1$s"
                    .formatted(database)))
        .isEqualTo("7");
    assertThat(sql.error("SELECT other.t.a FROM t").getMessage()).contains("reference 'other'");
    assertThat(sql.error("SELECT %s.u.a FROM t u".formatted(database)).getMessage())
        .contains("Invalid table alias or column reference");
  }

  @Test
  void operatorsBindAsInHive() {
    assertThat(
            sql.value(
                "SELECT 1 + NULL IS NULL, NOT NULL IS NULL, 1 || 2 + 3, 1 < 2 = true, 2 * 3 ^ 1, ((SELECT 1) + 1) * 2"))
        .isEqualTo("true | false | 15 | true | 4 | 4");
  }

  @Test
  void errorsPointAtWhatWasTyped() {
    assertThat(sql.error("SELECT a,\r\n  -- note\r\n  a + FROM t").getMessage())
        .contains("ParseException line 3:6");
    assertThat(sql.error("CREATE TABLE u AS\nSELECT missing FROM t").getMessage())
        .contains("Line 2:7 Invalid table alias or column reference 'missing'");
    assertThat(sql.error("SELECT nothing(a) FROM t").getMessage())
        .contains("Invalid function nothing");
    assertThat(sql.error("SET hive.execution.engine=steam").getMessage())
        .contains("steam")
        .contains("spark");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SELECT grouping(a) FROM t GROUP BY s WITH ROLLUP | not present in GROUP BY",
        "SELECT DISTINCT a FROM t ORDER BY s | only what is selected or grouped",
        "SELECT rank() OVER (ORDER BY map(a, 1)) FROM t | Argument type mismatch",
        "SELECT s.y FROM t | cannot find field 'y'",
        "SELECT (SELECT max(u.a + t.a) FROM t u) FROM t | Unsupported SubQuery Expression",
        "SELECT (SELECT explode(array(a, 2)) FROM t) | more than one row"
      })
  void errorsShowNothingOfSpark(String query, String problem) {
    assertThat(sql.error(query).getMessage())
        .contains(problem)
        .doesNotContainPattern("(?i)spark|SQLSTATE|#\\d|\\[[A-Z_.]+]|invoke|\\n");
  }

  @Test
  void longGeneratedQueriesCompile() {
    assertThat(sql.value("SELECT count(*) FROM t WHERE " + repeated("a = %d", " OR ", 3000)))
        .isEqualTo("1");
    assertThat(sql.value("SELECT a FROM t WHERE a IN (" + repeated("%d", ", ", 10_000) + ")"))
        .isEqualTo("1");
    assertThat(sql.rows(repeated("SELECT %d", " UNION ALL ", 300))).hasSize(300);
    assertThat(sql.value("SELECT " + repeated("a", " + ", 200) + " FROM t")).isEqualTo("200");
  }

  @Test
  void queriesPastTheLimitsAreRefused() {
    assertThat(sql.error("SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000)).getMessage())
        .contains("nested more than");
    assertThat(sql.error("SELECT " + repeated("1", " + ", 5000)).getMessage())
        .contains("operators in a row");
    String doubling =
        IntStream.range(1, 30)
            .mapToObj(
                level ->
                    "c%d AS (SELECT * FROM c%d UNION ALL SELECT * FROM c%2$d)"
                        .formatted(level, level - 1))
            .collect(joining(", "));
    assertThat(
            sql.error("WITH c0 AS (SELECT 1 AS n), " + doubling + " SELECT * FROM c29")
                .getMessage())
        .contains("more than 10000 tables");
  }

  @Test
  void aFailingScriptGivesItsOwnWords() {
    assertThat(
            sql.error(
                    "SELECT TRANSFORM (a) USING 'cat > /dev/null; echo broken >&2; exit 3' FROM t")
                .getMessage())
        .contains("broken");
  }

  private static String repeated(String pattern, String separator, int count) {
    return IntStream.range(0, count).mapToObj(pattern::formatted).collect(joining(separator));
  }
}
