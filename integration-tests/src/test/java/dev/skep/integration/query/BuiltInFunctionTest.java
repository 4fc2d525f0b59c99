package dev.skep.integration.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What answers recorded from Hive cannot show: where Hive is wrong, Skep's limits, files, and
 * several tasks.
 */
@Tag(QueryRunner.TAG)
class BuiltInFunctionTest {
  private final QuerySession sql = QueryRunner.shared().connectToNewDatabase();

  @AfterEach
  void close() {
    sql.close();
  }

  @Test
  void givesTheRightAnswerWhereHiveDoesNot() {
    assertThat(
            sql.value(
                "SELECT ascii('é'), substr('x😀y', -2, 1), lpad('😀', 2, '-'), instr('😀y', 'y'), mask_show_first_n('😀y', 1), substring_index('a::b', '::', -1)"))
        .isEqualTo("233 | 😀 | -😀 | 2 | 😀x | b");
    assertThat(
            sql.value(
                "SELECT sha2('a', 1), floor(9007199254740993L), sqrt(10000000000000000000000BD), array_append(array(), 'a'), hex(concat(unhex('FF'), unhex('80'))), split('a', NULL)"))
        .isEqualTo("NULL | 9007199254740993 | 1.0E11 | [\"a\"] | FF80 | NULL");
    assertThat(
            sql.value(
                "SELECT rank(2) WITHIN GROUP (ORDER BY n DESC NULLS LAST), percentile_disc(0) WITHIN GROUP (ORDER BY n) FROM (SELECT explode(array(1, 3, NULL)) AS n) numbers"))
        .isEqualTo("2 | 1.0");
  }

  @Test
  void aFunctionThatTakesANewMapApartSeesItsNullKey() {
    String map = "map(k, 1, 'b', 2, k, 3)";
    String keys = " FROM (SELECT explode(array('a', NULL)) AS k) keys";
    assertThat(
            sql.rows("SELECT size(%1$s), map_keys(%1$s), map_values(%1$s)".formatted(map) + keys))
        .containsExactly("2 | [\"a\",\"b\"] | [3,2]", "2 | [null,\"b\"] | [3,2]");
    assertThat(sql.rows("SELECT explode(%s)".formatted(map) + keys))
        .containsExactly("a | 3", "b | 2", "NULL | 3", "b | 2");
  }

  @Test
  void joinsHundredsOfStringsInGeneratedCode() {
    String parts =
        IntStream.range(0, 300)
            .mapToObj(part -> "if(n = %d, NULL, upper(n))".formatted(part))
            .collect(Collectors.joining(", "));
    sql.execute("SET hive.fetch.task.conversion=none", "SET skep.spark.small.input.size=0");
    assertThat(
            sql.rows(
                "SELECT length(concat_ws('-', %1$s)), length(concat(%1$s)) FROM (SELECT explode(array(7, 300)) AS n) numbers"
                    .formatted(parts)))
        .containsExactly("597 | NULL", "1199 | 900");
  }

  @Test
  void windowsAndSketchesAreRightWhereHivesAreNot() {
    assertThat(
            sql.value(
                "SELECT CAST(tumbling_window(TIMESTAMP '2024-03-01 10:17:31.9', INTERVAL '0.5' SECOND) AS STRING)"))
        .isEqualTo("2024-03-01 10:17:31.5");
    assertThat(
            sql.rows(
                "SELECT ndv_compute_bit_vector(compute_bit_vector_hll(k)) FROM (SELECT explode(array('a', 'b')) k) t GROUP BY k"))
        .containsExactly("1", "1");
  }

  @Test
  void aFeatureKeepsItsDatesAndABadOneIsAnError() {
    String serde = "SERDE 'org.apache.hadoop.hive.ql.udf.esri.serde.GeoJsonSerDe'";
    sql.execute(
        "CREATE TABLE wells (dug DATE, g BINARY) ROW FORMAT " + serde,
        "INSERT INTO wells SELECT DATE '1960-02-29', st_point(1, 2)",
        "CREATE TABLE broken AS SELECT '{\"geometry\": {\"type\": \"Blob\"}}' line",
        "SET hive.metastore.disallow.incompatible.col.type.changes=false",
        "ALTER TABLE broken REPLACE COLUMNS (g BINARY)",
        "ALTER TABLE broken SET " + serde);
    assertThat(sql.value("SELECT dug, st_astext(g) FROM wells"))
        .isEqualTo("1960-02-29 | POINT (1 2)");
    assertThat(sql.error("SELECT g FROM broken").getMessage()).contains("bad feature at byte 0");
  }

  @Test
  void anAverageNeedsNoRoomForItsSum() {
    String huge = "9".repeat(38);
    assertThat(
            sql.value(
                "SELECT avg(x), regr_avgx(x, x), sum(x) FROM (SELECT stack(2, %sBD, %<sBD) AS x) q"
                    .formatted(huge)))
        .isEqualTo(huge + " | " + huge + " | NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      space(2000000000)                       | Not enough memory for space
      rpad('a', 2000000000, 'b')              | Not enough memory for rpad
      lpad('a', -1, 'b')                      | negative length
      format_number(1, 2000000000)            | 0 to 1000 decimal places
      stack(2000000000, 1)                    | from 1 to 100000
      'a' RLIKE '('                           | bad regular expression '('
      reflect('java.lang.String', 'valueOf', INTERVAL '1' DAY) | other than an interval
      printf('%d', 'a')                       | do not fit the format '%d'
      xpath_int(CAST(NULL AS STRING), 'a')    | xpath_int takes no NULL
      json_read('[1]', 'int')                 | expected int, but found array
      in_file('a', '/no/such/list')           | cannot read /no/such/list
      st_area(1)                              | No matching method
      bloom_filter(1)                         | does not support Hive's internal function bloom_filter
      tumbling_window(current_date, INTERVAL '0' DAY) | an interval that is positive
      enforce_constraint(1 > NULL)            | constraint violated
      deserialize('YWJj', 'gzip')             | not in gzip's format
      split_map_privs('0 0 0 0 0 0 0 0 0 1')  | only 9 privileges
      compute_bit_vector_fm(1, 0)             | from 1 to 1024
      """)
  void refusesInWords(String call, String words) {
    assertThat(sql.error("SELECT " + call).getMessage()).contains(words);
  }

  @Test
  void roundsToAnyScaleAtOnce() {
    assertThat(
            sql.value(
                "SELECT round(1.5D, 2000000000), round(15, -2000000000), round(1.5, -2000000000)"))
        .isEqualTo("1.5 | 0 | 0");
  }

  @Test
  void inFileReadsTheCopyThatTheSessionAdded(@TempDir Path directory) throws IOException {
    Path list = Files.writeString(directory.resolve("list.txt"), "\uFEFFa\r\nb\r\n");
    assertThat(sql.value("SELECT in_file('a', '" + list + "')")).isEqualTo("true");

    sql.execute("ADD FILE " + list);
    Files.delete(list);
    assertThat(
            sql.value(
                "SELECT in_file('b', './list.txt'), in_file('c', 'list.txt'), in_file(NULL, 'list.txt')"))
        .isEqualTo("true | false | NULL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "mr"})
  void aggregatesMergeWhatSeveralTasksSaw(String engine) {
    sql.execute(
        "CREATE TABLE t AS SELECT posexplode(split(space(999), ' ')) AS (n, blank)",
        "SET hive.execution.engine=" + engine);
    assertThat(
            sql.rows(
                """
        SELECT DISTINCT sort_array(collect_set(side)), avg(CAST(side AS DECIMAL(38,2))), context_ngrams(array('a', 'b'), array('a', NULL), 1)
        FROM (SELECT n, 1 AS side FROM t UNION ALL SELECT n, 2 FROM t WHERE n >= 0) sides GROUP BY n % 500"""))
        .containsExactly("[1,2] | 1.50 | [{\"ngram\":[\"b\"],\"estfrequency\":4.0}]");
  }
}
