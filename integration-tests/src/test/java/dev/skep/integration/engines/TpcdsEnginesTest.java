package dev.skep.integration.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.answer.Agreement;
import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.answer.AnswerComparison;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.tpc.Layout;
import dev.skep.benchmarks.tpc.Loader;
import dev.skep.benchmarks.tpc.Scale;
import dev.skep.benchmarks.tpc.Suite;
import dev.skep.benchmarks.tpc.SuiteQuery;
import dev.skep.distribution.StockDriver;
import dev.skep.integration.Checkout;
import dev.skep.integration.SkepServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-DS queries that between them use every operator give the same rows on both engines. */
@Tag("slow")
class TpcdsEnginesTest {
  private static final List<SuiteQuery> QUERIES =
      Stream.of("q9", "q16", "q22", "q28", "q36", "q51", "q67", "q76", "q87", "q88", "q97")
          .flatMap(name -> Suite.TPCDS.queries(name).stream())
          .toList();

  private static JdbcClient spark;
  private static JdbcClient mapReduce;

  @BeforeAll
  static void load() {
    spark = client("spark");
    mapReduce = client("mr");
    Layout layout =
        new Layout(
            Suite.TPCDS,
            new Scale(0.01),
            FileFormat.PARQUET,
            Layout.Partitioning.NONE,
            Optional.empty());
    new Loader(
            new DataCache(Checkout.ROOT.resolve("integration-tests/target/tpcds"), line -> {}),
            layout,
            line -> {})
        .load(
            List.of(mapReduce, spark),
            QUERIES.stream().flatMap(query -> query.tables().stream()).distinct().toList());
  }

  private static JdbcClient client(String engine) {
    JdbcClient client =
        new JdbcClient(
            engine,
            () -> StockDriver.connect(SkepServer.shared().url(), "tester"),
            Duration.ofMinutes(10));
    client.configure("SET hive.execution.engine=" + engine);
    return client;
  }

  @AfterAll
  static void disconnect() {
    spark.close();
    mapReduce.close();
  }

  static Stream<Named<String>> queries() {
    return QUERIES.stream().map(query -> Named.of(query.name(), query.sql()));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void bothJoinStrategiesGiveSparksRows(String query) {
    Answer expected = spark.query(query);
    assertThat(expected.rows()).isNotEmpty();
    for (String mapJoins : List.of("true", "false")) {
      mapReduce.execute("SET hive.auto.convert.join=" + mapJoins);
      Agreement agreement =
          AnswerComparison.compare(query, expected, mapReduce.query(query), spark::query);
      assertThat(agreement.level()).as(agreement.detail()).isNotEqualTo(Agreement.Level.DIFFERENT);
    }
  }
}
