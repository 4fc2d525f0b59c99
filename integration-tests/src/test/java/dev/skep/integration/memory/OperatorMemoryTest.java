package dev.skep.integration.memory;

import static dev.skep.integration.memory.SmallHeapServer.assertFailsAlone;
import static dev.skep.integration.memory.SmallHeapServer.assertUnharmed;
import static dev.skep.integration.memory.SmallHeapServer.connect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Sql;
import dev.skep.integration.conformance.Route;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFCollectList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Operators that want more than a heap of 1 GB has either spill, or fail their own statement. */
@Tag("slow")
class OperatorMemoryTest {
  /** A different 10 KB for each row of {@link #PAIRS}, which makes 2 GB in all. */
  private static final String WIDE = "concat(a.n, '-', b.n, space(10000))";

  private static final String PAIRS = " FROM thousand a JOIN thousand b ON a.n % 5 = b.n % 5";
  private static final String GIGABYTES = "SELECT size(collect_list(" + WIDE + "))" + PAIRS;

  /** This is only a little over the limit. */
  private static final String GREEDY = GIGABYTES + " WHERE b.n < 95";

  private static final String RERUN = "runs again with operators that spill";

  @ParameterizedTest
  @EnumSource(Route.class)
  void aCollectionPastItsShareFailsAlone(Route route) {
    try (Sql sql = connect(route)) {
      assertFailsAlone(sql, GIGABYTES, "collect_list");
    }
  }

  @Test
  void aCollectionOnMapReduceIsChargedForItsShuffle() {
    try (Sql sql = connect(Route.MR)) {
      assertFailsAlone(sql, GIGABYTES + " WHERE b.n < 60", "collect_list");
    }
  }

  @Test
  void otherAggregatesThatGrowFailAlone() {
    try (Sql sql = connect(Route.DEFAULT)) {
      sql.execute(
          "CREATE TEMPORARY FUNCTION gather AS '" + GenericUDAFCollectList.class.getName() + "'");

      assertFailsAlone(sql, "SELECT size(collect_set(" + WIDE + "))" + PAIRS, "collect_set");
      assertFailsAlone(sql, "SELECT size(gather(" + WIDE + "))" + PAIRS, "gather");
      assertFailsAlone(
          sql,
          "SELECT size(collect_list(array(n, space(60000), space(60000), space(60000), space(60000))) OVER ()) FROM thousand",
          "collect_list");
      assertFailsAlone(
          sql,
          "SELECT percentile(a.n * 1000000L + b.n * 1000 + c.n, 0.5) FROM thousand a, thousand b, thousand c",
          "percentile");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "MR"})
  void aLargeCollectionThatFitsIsAnswered(Route route) {
    try (Sql sql = connect(route)) {
      assertThat(
              sql.value(
                  "SELECT size(collect_list(concat('value number ', a.n, b.n))) FROM thousand a, thousand b"))
          .isEqualTo("1000000");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "DISTRIBUTED"})
  void aCollectionMayTakeAnEighthOfTheHeap(Route route) {
    try (Sql sql = connect(route)) {
      assertThat(sql.value("SELECT size(collect_list(concat(n, space(130000)))) FROM thousand"))
          .isEqualTo("1000");
      assertUnharmed();
    }
  }

  @Test
  void aSlidingFrameIsChargedForItsOwnRows() {
    String query =
        "SELECT min(c) FROM (SELECT count(wide) OVER (%s) AS c FROM (SELECT a.n, b.n AS m, "
            + WIDE
            + " AS wide"
            + PAIRS.replace("%", "%%")
            + " WHERE b.n < 300) t) framed";
    String frame = "ORDER BY n RANGE BETWEEN 1 PRECEDING AND 1000 FOLLOWING";
    try (Sql sql = connect(Route.DEFAULT)) {
      assertFailsAlone(sql, query.formatted(frame), "window frame");
      assertThat(sql.value(query.formatted("PARTITION BY n " + frame))).isEqualTo("60");
    }
  }

  @Test
  void oneGiantAllocationOfAFunctionFailsAlone() {
    try (Sql sql = connect(Route.DEFAULT)) {
      assertFailsAlone(
          sql, "SELECT reflect2('ab', 'repeat', 1000000000 + n) FROM thousand", "reflect2");
    }
  }

  @Test
  void groupsThatDoNotFitTogetherAreCollectedOneAtATime() {
    try (Sql sql = connect(Route.DEFAULT)) {
      String query =
          "SELECT size(collect_list(" + WIDE + "))" + PAIRS + " WHERE b.n < 400 GROUP BY a.n % 50";

      assertThat(sql.rows(query)).hasSize(50).containsOnly("1600");
      assertUnharmed();
    }
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void aHugeLimitOnThreeRowsIsAnswered(Route route) {
    String three = "SELECT n FROM thousand WHERE n < 3";
    String sorted = three + " ORDER BY n DESC LIMIT ";
    try (Sql sql = connect(route)) {
      assertThat(sql.rows(sorted + "1000000000")).containsExactly("2", "1", "0");
      assertThat(sql.rows(sorted + "2147483647 OFFSET 1")).containsExactly("1", "0");
      assertThat(sql.rows(sorted + "5 OFFSET 1000000000")).isEmpty();
      assertThat(sql.value("SELECT sum(n) FROM (" + sorted + "1000000000) t")).isEqualTo("3");
      assertThat(
              sql.value(
                  "SELECT sum(n) FROM (SELECT n, row_number() OVER (ORDER BY n) AS place FROM ("
                      + three
                      + ") t) ranked WHERE place <= 1000000000"))
          .isEqualTo("3");
    }
  }

  @Test
  void theTopRowsAreSortedOnDiskIfTheyDoNotFit() {
    try (Sql sql = connect(Route.DEFAULT)) {
      String top =
          "SELECT a.n AS high, b.n AS low, "
              + WIDE
              + " AS wide"
              + PAIRS
              + " WHERE b.n < 400 ORDER BY high DESC, wide LIMIT 72000";

      assertThat(sql.value("SELECT count(*), min(high), min(length(wide)) FROM (" + top + ") t"))
          .isEqualTo("72000 | 100 | 10005");
      assertUnharmed();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DISTRIBUTED", "COMET"})
  void aSmallLimitOfLargeRowsIsNotGathered(Route route) {
    try (Sql sql = connect(route)) {
      String query = "SELECT concat(n, space(50000)) FROM thousand LIMIT 900";

      assertThat(sql.log(query)).anyMatch(line -> line.contains(RERUN));
      assertThat(sql.rows(query)).hasSize(900);
    }
  }

  @Test
  void aSmallNativeTopOfLargeRowsIsNotGathered() {
    try (Sql sql = connect(Route.COMET)) {
      sql.execute(
          "CREATE TABLE essays STORED AS PARQUET AS SELECT n, concat(n, space(50000)) AS text FROM thousand");
      String query = "SELECT n, text FROM essays ORDER BY n DESC LIMIT 500";

      assertThat(sql.log(query))
          .anyMatch(line -> line.contains("Execution mode: native"))
          .anyMatch(line -> line.contains(RERUN));
      assertThat(sql.rows(query)).hasSize(500).last().asString().startsWith("500 | 500");
    }
  }

  @Test
  void theMatchesOfOneRowAreStreamedIfTheyDoNotFit() {
    try (Sql sql = connect(Route.DEFAULT)) {
      assertThat(sql.rows("SELECT * FROM thousand a, thousand b, thousand c, thousand d LIMIT 5"))
          .hasSize(5);
      assertUnharmed();
    }
  }

  @Test
  void aWindowOfLargeRowsSpillsWhateverTheSessionSays() {
    try (Sql sql = connect(Route.DEFAULT)) {
      sql.execute(
          "SET spark.sql.windowExec.buffer.in.memory.threshold=1000000000",
          "SET spark.sql.windowExec.buffer.spill.size.threshold=1t",
          "SET spark.sql.parquet.columnarReaderBatchSize=1000000000");
      String rows = "SELECT " + WIDE + " AS wide" + PAIRS + " WHERE b.n < 500";

      assertThat(
              sql.value(
                  "SELECT max(total), min(length(wide)) FROM (SELECT wide, count(*) OVER () AS total FROM ("
                      + rows
                      + ") t) counted"))
          .isEqualTo("100000 | 10003");
      assertUnharmed();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "MR"})
  void moreReducersThanTheHeapHoldsAreRefused(Route route) {
    try (Sql sql = connect(route)) {
      sql.execute("SET mapreduce.job.reduces=10000000");

      assertFailsAlone(sql, "SELECT n, count(*) FROM thousand GROUP BY n", "1000000");
    }
  }

  @Test
  void aLargePruningSourceKeepsOnlyThePartitionsKeys() {
    try (Sql sql = SmallHeapServer.get().connectToNewDatabase()) {
      sql.execute(
          "CREATE TABLE many AS SELECT a.n * 1000 + b.n + 1 AS k FROM default.thousand a, default.thousand b",
          "CREATE TABLE parts (v INT) PARTITIONED BY (k INT)",
          "INSERT INTO parts PARTITION (k) VALUES (10, 0), (20, 1), (30, 999999)",
          "SET hive.auto.convert.join=false",
          "SET hive.spark.dynamic.partition.pruning=true");
      String query = "SELECT sum(v) FROM parts JOIN many ON parts.k = many.k";

      assertThat(sql.value(query)).isEqualTo("50");
      assertThat(String.join("\n", sql.rows("EXPLAIN " + query))).contains("999999");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "MR"})
  void aFunctionThatHoardsIsStoppedBeforeTheHeapIsFull(Route route) {
    try (Sql sql = connect(route)) {
      sql.execute("CREATE TEMPORARY FUNCTION hoard AS '" + Hoard.class.getName() + "'");

      assertFailsAlone(sql, "SELECT max(hoard(2)) FROM thousand a, thousand b", "hoard");
    }
  }

  @Test
  void aFunctionThatHoardsWithinOneCallIsForcedToStop() {
    try (Sql sql = connect(Route.DEFAULT)) {
      sql.execute("CREATE TEMPORARY FUNCTION hoard AS '" + Hoard.class.getName() + "'");

      assertFailsAlone(sql, "SELECT hoard(2000000) FROM thousand", "hoard");
    }
  }

  @Test
  void eightGreedyStatementsAtOnceDoNotFailANeighbour()
      throws InterruptedException, ExecutionException {
    ExecutorService clients = Executors.newFixedThreadPool(8);
    try {
      List<Future<String>> errors =
          IntStream.range(0, 8)
              .mapToObj(
                  client ->
                      clients.submit(
                          () -> {
                            try (Sql sql = connect(client < 2 ? Route.MR : Route.DEFAULT)) {
                              return sql.error(GREEDY).getMessage();
                            }
                          }))
              .toList();
      do {
        assertUnharmed();
      } while (!errors.stream().allMatch(Future::isDone));

      for (Future<String> error : errors) {
        assertThat(error.get()).contains("Not enough memory for", "skep.memory.");
      }
    } finally {
      clients.shutdownNow();
    }
  }
}
