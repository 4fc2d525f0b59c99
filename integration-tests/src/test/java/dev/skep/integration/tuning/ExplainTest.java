package dev.skep.integration.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.benchmarks.tpc.Suite;
import dev.skep.benchmarks.tpc.SuiteQuery;
import dev.skep.integration.Checkout;
import dev.skep.integration.GoldenFile;
import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** EXPLAIN in each mode, on each engine. {@code -Dregenerate} records the golden plans anew. */
@ParameterizedClass
@ValueSource(strings = {"spark", "mr"})
@Tag(QueryRunner.TAG)
class ExplainTest {
  private static final SuiteQuery QUERY_3 = Suite.TPCDS.queries("q3").get(0);

  @org.junit.jupiter.params.Parameter String engine;
  private QuerySession sql;

  @BeforeAll
  static void createTables() {
    try (QuerySession sql = QueryRunner.shared().connect()) {
      sql.execute("CREATE DATABASE explained", "USE explained");
      QUERY_3
          .tables()
          .forEach(table -> sql.execute("CREATE TABLE " + table.definition() + " STORED AS ORC"));
      sql.execute(
          "INSERT INTO date_dim (d_date_sk, d_year, d_moy) VALUES (1, 2000, 10), (2, 2000, 11), (3, 2000, 12)",
          "INSERT INTO item (i_item_sk, i_brand_id, i_brand, i_manufact_id) VALUES (1, 7, 'acme', 128), (2, 8, 'apex', 64)",
          "INSERT INTO store_sales (ss_item_sk, ss_ext_sales_price, ss_sold_date_sk) VALUES (1, 1.5, 1), (1, 2.5, 2), (2, 3.5, 2), (1, 4.5, 3)",
          "CREATE TABLE totals (item INT, total DOUBLE)");
    }
  }

  @BeforeEach
  void connect() {
    sql = QueryRunner.shared().connect();
    sql.execute(
        "USE explained", "SET hive.execution.engine=" + engine, "SET mapreduce.job.reduces=2");
  }

  @AfterEach
  void disconnect() {
    sql.close();
  }

  private String explain(String rest) {
    return String.join("\n", sql.rows("EXPLAIN " + rest));
  }

  @Test
  void queryThreeHasItsGoldenPlan() throws IOException {
    Path golden = Checkout.ROOT.resolve("integration-tests/plans/q3-" + engine + ".txt");
    String plan = explain(QUERY_3.sql());
    GoldenFile.check(golden, plan);
    assertThat(plan)
        .contains(
            "HashTable Sink Operator",
            "Partition Pruning Sink Operator",
            "target column name: ss_sold_date_sk");
  }

  @Test
  void theSinksGoWithTheirKnobs() {
    sql.execute("SET hive.spark.dynamic.partition.pruning.map.join.only=false");
    assertThat(explain(QUERY_3.sql()))
        .contains("HashTable Sink Operator")
        .doesNotContain("Pruning Sink");
    sql.execute("SET hive.auto.convert.join=false");
    assertThat(explain(QUERY_3.sql()))
        .contains("because hive.auto.convert.join is false")
        .doesNotContain("Sink Operator", "Map Join");
    assertThat(
            explain(
                "SELECT count(*) FROM item WHERE i_item_sk NOT IN (SELECT ss_item_sk FROM store_sales)"))
        .doesNotContain("Map Join");
    String unequal =
        "SELECT count(*), count(d_moy) FROM item LEFT JOIN date_dim ON i_item_sk > d_date_sk";
    assertThat(explain(unequal)).doesNotContain("Map Join");
    assertThat(sql.value(unequal)).isEqualTo("2 | 1");
    sql.execute("SET hive.spark.dynamic.partition.pruning=true");
    assertThat(explain(QUERY_3.sql()))
        .contains("Partition Pruning Sink Operator")
        .doesNotContain("HashTable Sink");
  }

  @Test
  void plainExplainRunsNothingAndAnalyzeWritesNothing() {
    String insert =
        "INSERT INTO totals SELECT ss_item_sk, sum(ss_ext_sales_price) FROM store_sales WHERE ss_sold_date_sk > 1 GROUP BY ss_item_sk";
    assertThat(sql.log("EXPLAIN " + insert)).noneMatch(line -> line.contains("Launching Job"));
    assertThat(explain("ANALYZE " + insert))
        .contains("partitions read: 2", "files read: 2", "Move Operator", "Time taken: ")
        .containsPattern("Num rows: \\d+/3 ")
        .containsPattern("Num rows: \\d+/2 ");
    assertThat(sql.rows("SELECT * FROM totals")).isEmpty();
  }

  @Test
  void formattedIsJsonAndExtendedListsPartitions() throws IOException {
    JsonNode plan = new ObjectMapper().readTree(sql.value("EXPLAIN FORMATTED " + QUERY_3.sql()));
    assertThat(plan.at("/STAGE PLANS/Stage-0/Fetch Operator/limit:").asText()).isEqualTo("100");
    assertThat(plan.at("/STAGE PLANS/Stage-1").fieldNames())
        .toIterable()
        .containsExactly(engine.equals("mr") ? "Map Reduce" : "Spark");
    assertThat(plan.findValuesAsText("alias:"))
        .containsExactlyInAnyOrder("dt", "item", "store_sales");
    assertThat(explain("EXTENDED SELECT count(*) FROM store_sales WHERE ss_sold_date_sk = 2"))
        .contains("Path -> Partition:", "/ss_sold_date_sk=2", "OrcInputFormat")
        .doesNotContain("ss_sold_date_sk=1");
  }

  @Test
  void showsTheRouteThatTheLogReports() throws IOException {
    sql.execute("RESET mapreduce.job.reduces");
    String query = "SELECT count(*) FROM item";
    List<String> route =
        List.of(
            "Engine: "
                + engine
                + ", because the plan does more than scan, filter, compute and limit",
            engine.equals("mr")
                ? "Execution mode: distributed"
                : "Execution mode: one task, because the input is small",
            "Readers: skep for explained.item");
    assertThat(explain(query)).contains(route);
    assertThat(String.join("\n", sql.log(query))).contains(route);
    JsonNode plan = new ObjectMapper().readTree(sql.value("EXPLAIN FORMATTED SELECT * FROM item"));
    assertThat(plan.at("/ROUTE/Execution mode:").asText()).isEqualTo("fetch");
  }

  @Test
  void everyOperatorIsSpelledAsHiveWould() {
    String plan =
        explain(
            """
        SELECT * FROM (
          SELECT i_brand, count(DISTINCT i_brand_id) n, count(DISTINCT upper(i_class)) m, avg(i_current_price) + 1 a,
            rank() OVER (ORDER BY i_brand) r
          FROM item LATERAL VIEW explode(split(i_brand, ',')) t AS part
          FULL JOIN date_dim ON date_add(d_date, 1) = cast(part AS date)
          WHERE coalesce(d_year, 0) < (SELECT max(ss_item_sk) FROM store_sales) GROUP BY i_brand WITH ROLLUP) grouped
        WHERE r < 3
        UNION ALL SELECT 'a', 1, 2, 3, 4""");
    assertThat(plan)
        .contains(
            "UDTF Operator",
            "Full Outer Join 0 to 1",
            "PTF Operator",
            "Expand Operator",
            "date_add(d_date, 1)",
            "upper(i_class)",
            "CAST(part AS date)",
            "subquery_value()")
        .doesNotContainPattern("#\\d|(?i)invoke|dev\\.skep");
  }

  @Test
  void hivesOtherModesDescribeSkepsPlan() {
    String query = " SELECT i_brand FROM item WHERE i_item_sk > 1";
    assertThat(explain("CBO COST" + query))
        .startsWith("CBO PLAN:")
        .containsSubsequence("Filter Operator", "i_item_sk > 1", "TableScan");
    assertThat(explain("LOGICAL FORMATTED" + query)).startsWith("{\"LOGICAL PLAN\":[");
    assertThat(explain("VECTORIZATION ONLY DETAIL" + query)).isEqualTo(explain(query));
    assertThat(explain("DDL" + query))
        .startsWith("CREATE TABLE `explained`.`item`")
        .endsWith(explain(query));
    assertThat(explain("ANALYZE DROP TABLE item")).contains("Drop Table");
  }

  @Test
  void authorizationAndLocksNameWhatIsReadAndWritten() {
    String insert = " INSERT OVERWRITE TABLE totals SELECT i_item_sk, 1 FROM item";
    assertThat(explain("AUTHORIZATION" + insert))
        .containsSubsequence(
            "INPUTS:", "explained@item", "OUTPUTS:", "explained@totals", "OPERATION:", "QUERY");
    assertThat(explain("LOCKS" + insert)).isEqualTo("LOCK INFORMATION:");
    sql.execute("SET hive.support.concurrency=true");
    assertThat(explain("LOCKS" + insert))
        .contains("explained.item -> SHARED", "explained.totals -> EXCLUSIVE");
  }

  @Test
  void otherStatementsAreCheckedButNotRun() {
    assertThat(explain("DROP TABLE item")).contains("Drop Table", "table: explained.item");
    assertThat(explain("SELECT i_brand FROM item LIMIT 1"))
        .contains("Stage-0 is a root stage", "limit: 1", "TableScan")
        .doesNotContain("Stage-1");
    assertThat(explain("CREATE TABLE copy AS SELECT * FROM item"))
        .contains("Move Operator", "Create Table");
    assertThat(explain("AST SELECT i_brand FROM item"))
        .startsWith("ABSTRACT SYNTAX TREE:")
        .contains("TOK_TABREF");
    assertThat(sql.error("EXPLAIN DESCRIBE copy").code().vendorCode()).isEqualTo(10001);
  }
}
