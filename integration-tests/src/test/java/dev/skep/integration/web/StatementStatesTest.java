package dev.skep.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.WebClient;
import dev.skep.integration.workers.Background;
import dev.skep.integration.workers.TenantFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.assertj.core.api.AutoCloseableSoftAssertions;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What the console says of statements that run in the server (ana's) and in a tenant's worker
 * (tess's).
 */
class StatementStatesTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int ROWS = 300_000;
  private static final int COUNTED = 50_000;

  /** Its first third comes at once, and the rest would take a quarter of an hour. */
  private static final String SLOW_SCAN =
      "SELECT id, pad FROM big WHERE id < 100000 OR sha2(repeat(pad, 30000), 256) = ''";

  private static SkepServer server;

  @BeforeAll
  static void start() throws IOException {
    Path conf = Checkout.newDirectory("conf");
    TenantFolder.write(conf, "acme", "skep.tenant.users=tess");
    server = SkepServer.builder().confDirectory(conf).withWebPort().start();
    for (String user : List.of("ana", "tess")) {
      try (Sql sql = Sql.connect(server.url(), user)) {
        sql.execute(
            "CREATE TABLE big STORED AS ORC AS SELECT id, md5(string(id)) pad FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(%d), ' ')) n AS id, x"
                .formatted(ROWS - 1));
      }
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static JsonNode awaitEnd(WebClient web, String words) {
    return await()
        .atMost(PATIENCE)
        .until(
            () -> web.statement(words),
            page ->
                page.at("/statement/done").asBoolean()
                    && !page.at("/statement/stopping").asBoolean());
  }

  private static double ended(String outcome) {
    return server
        .web()
        .metric("skep_statement_duration_seconds_count{outcome=\"" + outcome + "\"}");
  }

  private static void assertLogged(String words) {
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(server.dataDirectory().resolve("logs/skep.log"))
                    .content()
                    .containsPattern(words));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void aScanRunsWhileItsClientFetchesAndKillQueryStopsIt(String user) throws SQLException {
    WebClient web = server.web().as(user);
    try (Sql sql = Sql.connect(server.url(), user);
        Sql other = Sql.connect(server.url(), user);
        Statement statement = sql.connection().createStatement()) {
      ResultSet rows = statement.executeQuery("/* killed */ " + SLOW_SCAN);
      assertThat(rows.next()).isTrue();
      await()
          .atMost(PATIENCE)
          .until(() -> web.statement("killed").at("/statement/rowsRead").asLong() >= 100_000);
      assertThat(web.json("/api/statements").at("/running/0/state").asText()).isEqualTo("RUNNING");
      assertThat(web.metric("skep_statements_active{state=\"running\"}")).isEqualTo(1);

      other.execute("KILL QUERY '" + web.statementId("killed") + "'");

      assertThatThrownBy(() -> Sql.rows(rows))
          .hasStackTraceContaining("cancelled by " + user + " with KILL QUERY");
      JsonNode end = awaitEnd(web, "killed").get("statement");
      assertThat(end.get("state").asText()).isEqualTo("CANCELLED");
      assertThat(end.get("cancelledBy").asText()).isEqualTo(user + " with KILL QUERY");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void aPreviewThatClosesItsScanEarlyHasFinished(String user) throws SQLException {
    try (Sql sql = Sql.connect(server.url(), user)) {
      try (Statement statement = sql.connection().createStatement()) {
        assertThat(statement.executeQuery("/* preview */ " + SLOW_SCAN).next()).isTrue();
      }

      assertThat(awaitEnd(server.web().as(user), "preview").at("/statement/state").asText())
          .isEqualTo("FINISHED");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void aScanThatNobodyFetchesTimesOutOrEndsWithItsConnection(String user) throws TException {
    WebClient web = server.web().as(user);
    try (ThriftClient client = ThriftClient.connect(server, user)) {
      client.start(
          client.open(Map.of("hive.query.timeout.seconds", "2")), "/* late */ " + SLOW_SCAN);
      assertThat(awaitEnd(web, "late").at("/statement/state").asText()).isEqualTo("TIMED_OUT");

      TOperationHandle scan = client.start(client.open(Map.of()), "/* dropped */ " + SLOW_SCAN);
      assertThat(client.awaitEnd(scan).getOperationState())
          .isEqualTo(TOperationState.FINISHED_STATE);
    }
    assertThat(awaitEnd(web, "dropped").at("/statement/cancelledBy").asText())
        .contains("loss of its client's connection");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void aScanThatFailsAfterItsFirstRowsHasFailed(String user) {
    WebClient web = server.web().as(user);
    double before = ended("failed");
    try (Sql sql = Sql.connect(server.url(), user)) {
      assertThatThrownBy(
              () ->
                  sql.rows("SELECT id, pad broken FROM big WHERE assert_true(id < 290000) IS NULL"))
          .hasStackTraceContaining("ASSERT_TRUE");
    }

    JsonNode page = awaitEnd(web, "broken");
    assertThat(page.at("/statement/state").asText()).isEqualTo("FAILED");
    assertThat(page.at("/error/message").asText()).contains("ASSERT_TRUE");
    assertThat(page.get("log").toString()).contains("the scan goes on");
    assertLogged(
        page.at("/statement/id").asText() + "] StatementRunner: FAILED after .*ASSERT_TRUE");
    await().atMost(PATIENCE).until(() -> ended("failed") == before + 1);
  }

  @ParameterizedTest
  @CsvSource({"ana, server", "tess, tenant worker"})
  void everyRouteCountsWhatItReads(String user, String placement) {
    String grouped = "SELECT id % 10, sum(length(pad)) FROM counted GROUP BY id % 10";
    List<String> routes = new ArrayList<>();
    try (Sql sql = Sql.connect(server.url(), user);
        AutoCloseableSoftAssertions softly = new AutoCloseableSoftAssertions()) {
      Consumer<String> run =
          query -> {
            assertThat(sql.rows(query)).hasSize(10);
            JsonNode row = server.web().as(user).statement(query).get("statement");
            routes.add(row.get("engine").asText() + " " + row.get("mode").asText());
            assertUsage(softly, row, placement);
          };
      sql.execute(
          "CREATE TABLE counted STORED AS PARQUET AS SELECT * FROM big WHERE id < " + COUNTED);
      softly
          .assertThat(
              server.web().as(user).statement("counted").at("/statement/rowsWritten").asInt())
          .isEqualTo(COUNTED);
      run.accept("SELECT pad FROM counted WHERE id % 5000 = 0");
      run.accept("SELECT upper(pad) FROM counted WHERE id % 5000 = 0");
      run.accept(grouped);
      sql.execute("SET skep.spark.small.input.size=0");
      run.accept(grouped);
      sql.execute("SET skep.spark.native.enabled=false");
      run.accept(grouped);
      sql.execute("SET hive.execution.engine=mr");
      run.accept(grouped);
      softly
          .assertThat(routes)
          .containsExactly(
              "fetch fetch",
              "fetch fetch",
              "spark one task",
              "spark native",
              "spark distributed",
              "mr distributed");
    }
  }

  private static void assertUsage(SoftAssertions softly, JsonNode row, String placement) {
    String shown = row.toString();
    softly.assertThat(row.get("placement").asText()).as(shown).isEqualTo(placement);
    softly.assertThat(row.get("rowsRead").asInt()).as(shown).isEqualTo(COUNTED);
    // Each row has 16 random bytes, and takes 36 before it is compressed.
    softly.assertThat(row.get("bytesRead").asInt()).as(shown).isBetween(16 * COUNTED, 50 * COUNTED);
    softly.assertThat(row.get("rowsReturned").asInt()).as(shown).isEqualTo(10);
    softly.assertThat(row.get("cpuMillis").asInt()).as(shown).isPositive();
  }

  /** The small side has several files, and so as many tasks as the large one. */
  @ParameterizedTest
  @CsvSource({
    "WHERE b.id + %s > 0 GROUP BY s.n, 0, 70",
    "GROUP BY s.n HAVING count(*) + %s > 0, 80, 99"
  })
  void progressWeighsEachScanByItsOwnBytes(String rest, int least, int most) throws SQLException {
    try (Sql sql = Sql.connect(server.url(), "ana");
        Gate gate = new Gate()) {
      sql.execute(
          Gate.DEFINITION,
          "CREATE TEMPORARY TABLE small AS SELECT 1 n",
          "INSERT INTO small VALUES (2)",
          "SET skep.spark.small.input.size=0",
          "SET mapreduce.job.reduces=1");
      Background query =
          new Background(
              sql,
              "SELECT s.n, count(*) weighed FROM big b JOIN small s ON b.id = s.n "
                  + rest.formatted(gate.whileRunning()));
      gate.awaitArrival();

      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(server.web().statement("weighed").at("/statement/percent").asInt(-1))
                      .isBetween(least, most));
      gate.open();
      assertThat(query.rows()).hasSize(2);
    }
  }

  @Test
  void workThatCannotBeInterruptedIsStillStoppingAndItsSessionClosing() throws TException {
    WebClient web = server.web().as("stubborn");
    try (Gate gate = new Gate();
        ThriftClient client = ThriftClient.connect(server, "stubborn")) {
      TSessionHandle session = client.open(Map.of());
      client.run(session, Gate.DEFINITION);
      client.start(session, "SELECT 'held', " + gate.whileRunning());
      gate.awaitArrival();

      client.close(session);

      assertThat(web.get("/").body()).contains("Still stopping");
      assertThat(web.json("/api/statements?state=stopping").at("/running/0/state").asText())
          .isEqualTo("CANCELLED");
      assertThat(web.json("/api/sessions").at("/sessions/0/closing").asBoolean()).isTrue();
      assertThat(web.metric("skep_statements_stopping")).isEqualTo(1);
    }
    awaitEnd(web, "held");
  }
}
