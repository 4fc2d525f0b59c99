package dev.skep.benchmarks.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.answer.Row;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.synthetic.Interaction;
import dev.skep.benchmarks.synthetic.InteractiveWorkload;
import dev.skep.benchmarks.timing.Measurement;
import dev.skep.benchmarks.timing.RoundLimit;
import dev.skep.benchmarks.timing.Runner;
import dev.skep.benchmarks.timing.TimedQuery;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** H2 databases stand for servers, each of which is gone before the next is measured. */
class SavedRunsTest {
  private static final String TOP = "SELECT k, v FROM t ORDER BY k, arrival LIMIT 2";

  @TempDir Path folder;

  @Test
  void judgesByTheBestPeer() {
    save(
        InteractiveWorkload.NAME,
        "skep",
        Map.of(Interaction.SESSION.title(), took(2), Interaction.GROUP.title(), took(50)));
    save(
        InteractiveWorkload.NAME,
        "hive",
        Map.of(
            Interaction.SESSION.title(),
            took(90),
            Interaction.GROUP.title(),
            Measurement.failed("hive: no answer")));
    save(
        InteractiveWorkload.NAME,
        "spark",
        Map.of(Interaction.SESSION.title(), took(10), Interaction.GROUP.title(), took(100)));

    assertThat(board("hive", "spark").summary())
        .contains(
            "| Open and close a session | 2.0 | 90.0 | 10.0 | 5.00 | 5.00 | met | agree |",
            "that table | 50.0 | failed | 100.0 | 2.00 | 3.00 | **missed** | agree |",
            "that table: hive: no answer");
  }

  @Test
  void sumsUpTpcdsOverTheQueriesThatBothRan() {
    save("tpcds_1_parquet", "skep", Map.of("q1", took(10), "q2", took(1000), "q3", took(7)));
    save("tpcds_1_parquet", "spark", Map.of("q1", took(200), "q2", took(800)));

    assertThat(board("spark").summary())
        .contains(
            "geometric mean of 2, against spark | 100.0 | 400.0 | 4.00 | 2.00 | met |",
            "worst query (q2), against spark | 1000.0 | 800.0 | 0.80 | 0.83 | **missed** |");

    save("tpcds_1_parquet", "skep", Map.of("q2", Measurement.failed("skep: out of memory")));
    assertThat(board("spark").summary())
        .contains("mean of 1, against spark | 10.0 | 200.0 | 20.00 | 2.00 | **missed** |");
  }

  @ParameterizedTest
  @CsvSource({
    "tpcds_1_parquet_flat, trino, 2.50 | **missed**",
    "tpcds_1_parquet, duckdb, 0.20 | met",
    "tpcds_1_orc, trino, 1.50 | met",
    "tpcds_1_parquet_hdfs, trino, 1.50 | met",
    "tpcds_1_orc_hdfs, spark, 2.50 | **missed**",
    "writes, spark, 2.00 | met",
    "metastore, hive, 10.00 | **missed**"
  })
  void knowsTheTargetOfEachWorkloadAndPeer(String workload, String peer, String outcome) {
    save(workload, "skep", Map.of("q1", took(10)));
    save(workload, peer, Map.of("q1", took(22)));

    assertThat(board(peer).summary()).contains("| 2.20 | " + outcome);
  }

  @Test
  void comparesAnswersWithThoseOfEarlierRuns() {
    measure("spark", "(1, 'a', 1), (2, 'b', 2), (2, 'c', 3)");
    measure("skep", "(1, 'a', 1), (2, 'c', 2), (2, 'x', 3)");
    assertThat(board("spark").hasDisagreement()).isTrue();
    assertThat(board("spark").summary()).contains("spark differs from skep: unexpected row [2, b]");

    measure("skep", "(1, 'a', 1), (2, 'c', 2), (2, 'b', 3)");
    assertThat(board("spark").hasDisagreement()).isFalse();
    assertThat(board("spark").summary())
        .containsPattern("top .* agree up to ties")
        .containsPattern("literal .* agree \\|");
  }

  @Test
  void keepsEveryKindOfValue() {
    Row row =
        new Row(
            Arrays.asList(
                new BigDecimal("12345678901234567890.10"), 0.1, Double.NaN, "1", "", null));
    Measurement measurement =
        new Measurement(
            List.of(1.5),
            new Measurement.Sample("SELECT", new Answer(List.of("a"), List.of(row))),
            null);
    save("any", "skep", Map.of("q", measurement));

    assertThat(ResultsFile.read(file()).get(0).servers()).containsEntry("skep", measurement);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "notes", "[{}]", "{\"a\": 1}"})
  void leavesAnotherKindOfFileAlone(String text) throws IOException {
    Files.writeString(file(), text);

    assertThatThrownBy(() -> ResultsFile.open(file()))
        .hasMessageEndingWith("is not a file that --save wrote");
    assertThat(file()).hasContent(text);
  }

  private void measure(String label, String rows) {
    try (JdbcClient client = client(label)) {
      client.execute("CREATE TABLE t (k INT, v VARCHAR, arrival INT)");
      client.execute("INSERT INTO t VALUES " + rows);
      RoundLimit limit = new RoundLimit(4, Duration.ofHours(1));
      Map<String, Measurement> measurements =
          new Runner(List.of(client), line -> {})
              .runEach(
                  List.of(
                      TimedQuery.fixed("top", TOP),
                      new TimedQuery("literal", round -> "SELECT " + round).readBy(Answer::digest)),
                  limit,
                  limit)
              .measurements(label);
      assertThat(measurements.values())
          .allMatch(measurement -> measurement.milliseconds().size() == 4);
      ResultsFile.open(file()).add("any", client, measurements);
    }
  }

  private void save(String workload, String label, Map<String, Measurement> measurements) {
    try (JdbcClient client = client(label)) {
      ResultsFile.open(file()).add(workload, client, measurements);
    }
  }

  private Scoreboard board(String... peers) {
    return new Scoreboard(ResultsFile.read(file()), "skep", List.of(peers));
  }

  private Path file() {
    return folder.resolve("results.json");
  }

  private static Measurement took(double milliseconds) {
    return new Measurement(
        List.of(milliseconds),
        new Measurement.Sample("SELECT 1", new Answer(List.of(), List.of())),
        null);
  }

  private static JdbcClient client(String label) {
    return new JdbcClient(
        label, () -> DriverManager.getConnection("jdbc:h2:mem:"), Duration.ofMinutes(1));
  }
}
