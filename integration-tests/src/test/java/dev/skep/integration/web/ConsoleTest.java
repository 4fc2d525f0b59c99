package dev.skep.integration.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.integration.Gate;
import dev.skep.integration.ServerProbe;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.WebClient;
import dev.skep.integration.hooks.UserJars;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The console of a server that checks no passwords, over HTTP. Each test has a user of its own. */
class ConsoleTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final SkepServer server = SkepServer.shared();
  private final String user = "user_" + UUID.randomUUID();
  private final Sql sql = Sql.connect(server.url(), user);
  private final WebClient web = server.web().as(user);

  @AfterEach
  void close() {
    sql.close();
  }

  private String sessionId() {
    return sql.value("SET hive.session.id").split("=")[1];
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "mr"})
  void aStatementsPageHasItsLogTimingsAndAPlanWithMapJoinsAndPruning(String engine) {
    StarTables.create(sql);
    sql.execute("SET hive.execution.engine=" + engine, StarTables.QUERY);

    JsonNode page = web.statement("JOIN months");

    assertThat(page.get("text").asText()).isEqualTo(StarTables.QUERY);
    assertThat(page.at("/statement/state").asText()).isEqualTo("FINISHED");
    assertThat(page.at("/statement/percent").asInt()).isEqualTo(100);
    assertThat(page.at("/timings/runMillis").asLong())
        .isPositive()
        .isLessThan(page.at("/statement/elapsedMillis").asLong());
    assertThat(page.get("log").toString()).contains("Map join:", "Completed executing");
    assertThat(page.get("plan").findValuesAsText("title"))
        .containsExactly(
            "Fetch Operator",
            "Group By Operator",
            "Map Join Operator",
            "Filter Operator",
            "TableScan",
            "Filter Operator",
            "TableScan");
    assertThat(page.at("/plan/2/summary").asText()).isEqualTo("Inner Join: month = month");
    assertThat(page.at("/plan/4/partitions"))
        .hasToString("{\"total\":4,\"planned\":3,\"read\":1,\"pruned\":3}");
    assertThat(web.get("/statements/" + page.at("/statement/id").asText()).body())
        .contains("class=\"operator MAP_JOIN\"", "3 of 4 partitions pruned");
    assertThat(web.statement("INSERT INTO months").get("modifiedRows").asInt()).isEqualTo(4);

    sql.execute(
        "SELECT 'twice' FROM sales s JOIN months m ON s.month = m.month WHERE quarter = 'Q2' UNION ALL SELECT 'again' FROM sales s JOIN months m ON s.month = m.month WHERE quarter = 'Q1'");
    assertThat(web.statement("twice").get("plan").findValuesAsText("pruned"))
        .containsExactly("3", "1");
  }

  @Test
  void everyKindOfOperatorIsDrawnAndAHugePlanIsCut() {
    StarTables.create(sql);
    sql.execute(
        "SET hive.auto.convert.join=false",
        "SELECT 'kinds', rank() OVER (ORDER BY total), word FROM (SELECT s.month, sum(amount) total FROM sales s LEFT JOIN months m ON s.month = m.month WHERE amount > (SELECT min(month) FROM months) GROUP BY s.month WITH ROLLUP) t LATERAL VIEW explode(array('a', 'b')) w AS word ORDER BY word LIMIT 1, 2",
        "SELECT 'huge'" + " UNION ALL SELECT 'more'".repeat(150));

    assertThat(web.statement("kinds").get("plan").findValuesAsText("title"))
        .contains(
            "Limit",
            "Sort Operator",
            "PTF Operator",
            "UDTF Operator",
            "Expand Operator",
            "Join Operator")
        .filteredOn("TableScan"::equals)
        .hasSize(3);
    assertThat(web.statement("huge").get("plan").findValuesAsText("title"))
        .hasSizeLessThan(260)
        .endsWith("More operators");
  }

  @Test
  void aUserSeesAndStopsOnlyTheirOwnWork() throws TException {
    WebClient other = server.web().as("somebody_else");
    try (Gate gate = new Gate();
        ThriftClient client = ThriftClient.connect(server, user)) {
      TSessionHandle session = client.open(Map.of("skep.spark.small.input.size", "0"));
      client.run(session, Gate.DEFINITION);
      TOperationHandle query = client.start(session, "SELECT max(" + gate.whileRunning() + ")");
      gate.awaitArrival();
      await()
          .atMost(PATIENCE)
          .until(() -> web.json("/api/statements").at("/running/0/percent").isInt());
      JsonNode running = web.json("/api/statements").at("/running/0");
      String statement = "/api/statements/" + running.get("id").asText();
      String itsSession = "/api/sessions/" + running.get("sessionId").asText();

      assertThat(running.get("state").asText()).isEqualTo("RUNNING");
      assertThat(web.json(statement).get("plan")).isNotEmpty();
      assertThat(web.json(itsSession).at("/session/running").asInt()).isEqualTo(1);
      assertThat(server.web().get("/").body()).as("a visitor").contains(user);
      assertThat(Stream.of("/", "/sessions", "/api/statements", "/api/sessions").map(other::get))
          .noneMatch(page -> page.body().contains(user));
      assertThat(
              List.of(
                  other.get(statement),
                  other.get(itsSession),
                  other.get(itsSession.replace("sessions", "settings")),
                  other.post(statement + "/cancel"),
                  other.post(itsSession + "/close")))
          .extracting(HttpResponse::statusCode)
          .containsOnly(404);
      assertThat(client.status(query).getOperationState()).isEqualTo(TOperationState.RUNNING_STATE);

      assertThat(web.post(statement + "/cancel").body()).contains("CANCELLED");
      assertThat(client.awaitEnd(query).getOperationState())
          .isEqualTo(TOperationState.CANCELED_STATE);
      assertThat(client.status(query).getErrorMessage())
          .isEqualTo("Cancelled by " + user + " in the console.");
      assertThat(web.json(statement).get("stages").findValuesAsText("running")).containsOnly("0");
      assertThat(web.post(itsSession + "/close").statusCode()).isEqualTo(200);
      assertThat(client.CloseSession(new TCloseSessionReq(session)).getStatus().getErrorMessage())
          .containsPattern("Invalid SessionHandle.* closed by " + user + " in the console at 20");
      assertThat(client.status(query).getStatus().getErrorMessage())
          .contains("Invalid OperationHandle", "Invalid SessionHandle", user + " in the console");
    }
  }

  @Test
  void aForgedRequestClosesNothing() {
    String close = "/api/sessions/" + sessionId() + "/close";

    assertThat(web.get(close).statusCode()).isEqualTo(405);
    assertThat(web.send("POST", close).statusCode()).isEqualTo(403);
    assertThat(web.with("Sec-Fetch-Site", "cross-site").post(close).statusCode()).isEqualTo(403);
    assertThat(web.with("Sec-Fetch-Site", "same-site").post(close).statusCode()).isEqualTo(403);
    assertThat(
            web.with("Origin", "http://other.test")
                .with("Access-Control-Request-Method", "POST")
                .send("OPTIONS", close)
                .headers()
                .firstValue("Access-Control-Allow-Origin"))
        .isEmpty();
    assertThat(sql.value("SELECT 1")).isEqualTo("1");
  }

  @Test
  void whatUsersTypeStaysTextOnEveryPage() {
    String markup = "</pre></title><img src=x>{{user}}";
    sql.execute(
        "SET note" + markup.replace("=", "") + "=" + markup, "SELECT 'fine' AS `" + markup + "`");
    sql.error("SELECT 'wrong', `" + markup + "`");

    for (String path :
        List.of(
            "/",
            "/statements/" + web.statementId("fine"),
            "/statements/" + web.statementId("wrong"),
            "/sessions/" + sessionId(),
            "/settings/" + sessionId())) {
      HttpResponse<String> page = web.get(path);
      assertThat(page.body())
          .as(path)
          .contains("&lt;/pre&gt;&lt;/title&gt;&lt;img src&#61;x&gt;{{user}}")
          .doesNotContain("<img srcx", "<img src=x", "//cdn")
          .doesNotContainPattern("(src|href)=\"[^/#]");
      assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
          .startsWith("default-src 'none'")
          .doesNotContain("unsafe");
    }
    assertThat(server.web().as("<b>name").get("/").body()).contains("&lt;b&gt;name");
  }

  @Test
  void onlyTheRedactedTextIsShownAndNothingThatCouldRepeatTheRest(@TempDir Path directory) {
    StarTables.create(sql);
    sql.execute(
        "ADD JAR " + UserJars.build(UserJars.Release.HIVE_2, "one", "Guards", "Catalog", "Trace"),
        "SET site.trace=" + directory.resolve("calls"),
        "SET hive.exec.query.redactor.hooks=" + UserJars.PACKAGE + ".Trace",
        "SELECT 1 fine FROM months WHERE quarter = 'secret'");
    sql.error("SELECT 1 wrong, secret");

    assertThat(web.statement("fine").toString())
        .contains("quarter = 'xxx'", "Filter Operator")
        .doesNotContain("secret");
    assertThat(web.statement("wrong").toString())
        .contains("column reference '***'")
        .doesNotContain("secret");
    assertThat(web.get("/").body()).contains("xxx").doesNotContain("secret");

    sql.execute("CREATE TABLE secret AS SELECT 1 n", "SELECT n hidden FROM secret");
    assertThat(web.statement("hidden").toString()).contains("TableScan").doesNotContain("secret");
    assertThat(web.json("/api/statements?table=secret").get("recent")).isEmpty();

    sql.execute("SET site.trace=" + directory.resolve("secret/missing"));
    assertThat(sql.error("SELECT 'secret'").getMessage()).contains("secret");
    assertThat(web.statement("not shown").toString()).contains("missing").doesNotContain("secret");
    sql.execute("SET hive.exec.query.redactor.hooks=");
  }

  @Test
  void settingsAreThoseInForceWithoutTheHiddenOnes() {
    sql.execute(
        "SET hive.exec.reducers.max=17",
        "SET fs.s3a.secret.key=hush",
        "SET hivevar:word=hush",
        "SET my.password=hush",
        "SET my.url=jdbc:x://db?password=hush",
        "SELECT 'password=hush'");

    assertThat(web.json("/api/sessions/" + sessionId()).get("settings").toString())
        .contains(
            "\"key\":\"fs.s3a.secret.key\",\"value\":null,\"hidden\":true",
            "\"key\":\"hive.exec.reducers.max\",\"value\":\"17\"");
    assertThat(web.json("/api/settings").get("defaults").toString())
        .contains("\"key\":\"hive.exec.reducers.max\",\"value\":\"1009\"");
    assertThat(
            Stream.of(
                    "/",
                    "/statements/" + web.statementId("password"),
                    "/sessions/" + sessionId(),
                    "/settings/" + sessionId())
                .map(web::get))
        .allMatch(page -> page.statusCode() == 200 && !page.body().contains("hush"));
  }

  @Test
  void theListOfRecentStatementsIsBoundedForEachUserAndForAll() throws TException {
    sql.error("SELECT long_one, '" + "x".repeat(100_000) + "'");
    assertThat(web.statement("long_one").get("text").asText()).hasSize(20_000).endsWith("...");

    use("busy", 30);
    assertThat(server.web().as("busy").json("/api/statements").get("recent")).hasSize(25);
    assertThat(web.json("/api/statements").get("recent")).hasSize(1);

    for (int number = 0; number < 20; number++) {
      use("busy" + number, 25);
    }
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              assertThat(server.web().json("/api/statements").get("recent")).hasSize(500);
              assertThat(web.json("/api/statements").get("recent")).hasSize(1);
            });
  }

  @Test
  void statementsAreSearchedSortedAndPaged() {
    StarTables.create(sql);
    sql.error("SELECT assert_true(amount = 0) FROM sales");
    String database = sql.value("SELECT current_database()");
    String failed = web.statement("assert_true").at("/statement/started").asText();

    assertThat(found("table=SALES")).containsExactly("SELECT", "INSERT", "CREATE");
    assertThat(found("table=" + database + ".months&order=asc"))
        .containsExactly("CREATE", "INSERT");
    assertThat(found("table=ales")).isEmpty();
    assertThat(found("state=failed,cancelled")).containsExactly("SELECT");
    assertThat(found("text=insert+INTO")).hasSize(2);
    assertThat(found("since=" + failed)).hasSize(2);
    assertThat(found("since=2020-01-01&until=" + failed + "&user=" + user)).hasSize(6);
    assertThat(found("sort=text&limit=3&offset=2")).containsExactly("CREATE", "INSERT", "INSERT");
    assertThat(web.json("/api/statements?limit=7").get("next").asText())
        .isEqualTo("?limit=7&offset=7");
    assertThat(web.json("/api/statements?limit=8").get("next").isNull()).isTrue();
    assertThat(server.web().as("somebody_else").json("/api/statements?user=" + user).get("recent"))
        .isEmpty();
  }

  /** The first word of each ended statement that the search finds. */
  private List<String> found(String query) {
    return web.json("/api/statements?" + query).get("recent").findValuesAsText("beginning").stream()
        .map(text -> text.split(" ", 2)[0])
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "state=done",
        "since=yesterday",
        "until=2027-02-30",
        "sort=size",
        "order=up",
        "limit=0",
        "offset=x",
        "usr=bob",
        "user=a&user=b"
      })
  void aBadParameterIsRefusedByName(String query) {
    HttpResponse<String> reply = web.get("/api/statements?" + query);
    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains("parameter " + query.split("=", 2)[0] + " ");
  }

  @Test
  void theServersPageGivesAUrlThatConnects() {
    JsonNode page = web.json("/api/server");
    assertThat(page.get("readiness").asText()).isEqualTo("ready");
    assertThat(page.at("/memory/heapUsedBytes").asLong())
        .isBetween(1L, page.at("/memory/heapMaxBytes").asLong());
    try (Sql other = Sql.connect(page.at("/urls/0").asText(), user)) {
      assertThat(other.value("SELECT 1")).isEqualTo("1");
    }
  }

  private void use(String name, int times) throws TException {
    try (ThriftClient client = ThriftClient.connect(server, name)) {
      TSessionHandle session = client.open(Map.of());
      for (int count = 0; count < times; count++) {
        client.run(session, "USE default");
      }
      client.close(session);
    }
  }

  @Test
  @EnabledOnOs(LINUX)
  void anIdleSessionCostsUnder50Kilobytes() throws TException {
    ServerProbe probe = new ServerProbe(server);
    long before = probe.heap().bytes();
    try (ThriftClient client = ThriftClient.connect(server, user)) {
      for (int count = 0; count < 400; count++) {
        client.open(Map.of());
      }

      assertThat(web.json("/api/sessions").get("sessions")).hasSize(401);
      assertThat((probe.heap().bytes() - before) / 400).isLessThan(50_000);
    }
  }

  @Test
  void metricsCountStatementsAndNameNobody() {
    String failures = "skep_statement_duration_seconds_count{outcome=\"failed\"}";
    double before = web.metric(failures);
    sql.error("SELECT missing");

    await().atMost(PATIENCE).until(() -> web.metric(failures) == before + 1);
    assertThat(web.metric("skep_sessions_open")).isGreaterThanOrEqualTo(1);
    assertThat(web.metric("skep_ready")).isEqualTo(1);
    assertThat(server.web().get("/metrics").body())
        .contains("jvm_memory_used_bytes", "skep_workers{", "skep_statements_active{")
        .doesNotContain(user);
  }

  @Test
  void theLogLinesOfAStatementsTasksCarryItsId() {
    sql.execute("SET skep.spark.small.input.size=0");
    sql.error("SELECT max(assert_true(n = 0)) FROM (SELECT explode(array(1, 2)) n) t");
    String id = web.statementId("assert_true");

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(server.dataDirectory().resolve("logs/skep.log"))
                    .content()
                    .contains(
                        "[" + id + "] Executor: Exception in task",
                        "[" + id + "] StatementRunner: FAILED after"));
  }
}
