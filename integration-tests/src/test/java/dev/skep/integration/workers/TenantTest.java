package dev.skep.integration.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.WebClient;
import dev.skep.warehouse.MetastoreServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One server with two tenants, one on an embedded metastore and one on a metastore server, and two
 * broken ones.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class TenantTest {
  private static final String NUMBERS =
      "(SELECT posexplode(split(space(%d), ' ')) AS (id, blank)) numbers";
  private static final String PROCESS_ID =
      "SELECT TRANSFORM(1) USING 'sh -c \"cat > /dev/null; echo $PPID\"' AS pid";
  private static final Path CONF = Checkout.newDirectory("conf");

  private static MetastoreServer metastore;
  private static SkepServer server;

  @BeforeAll
  static void start() throws Exception {
    Path remote = Checkout.newDirectory("metastore");
    metastore =
        new MetastoreServer(
            remote.resolve("server"), remote.resolve("warehouse").toUri().toString());
    TenantFolder.write(
        CONF,
        "acme",
        "skep.tenant.users=alice,both",
        "skep.worker.warm=true",
        "hive.users.in.admin.role=acme_admin",
        "hive.server2.async.exec.threads=1",
        "hive.server2.async.exec.wait.queue.size=1",
        "hive.exec.reducers.max=7");
    TenantFolder.write(
        CONF, "bolt", "skep.tenant.users=bob,both", "hive.metastore.uris=" + metastore.uri());
    TenantFolder.write(CONF, "typo", "skep.tenant.users=tina", "spark.driver.memory=lots");
    TenantFolder.write(
        CONF, "lost", "skep.tenant.users=lou", "javax.jdo.option.ConnectionURL=jdbc:nothing:here");
    server =
        SkepServer.builder()
            .confDirectory(CONF)
            .withWebPort()
            .set("hive.users.in.admin.role", "root")
            .set("hive.server2.graceful.stop.timeout", "5m")
            .start();
  }

  @AfterAll
  static void stop() throws Exception {
    server.kill();
    metastore.close();
  }

  private static Sql connect(String user) {
    return Sql.connect(server.url(), user);
  }

  @Test
  @Order(1)
  void aWarmTenantStartsWithTheServerAndAnotherWithItsFirstStatement() throws TException {
    assertThat(server.workers()).hasSize(1);

    try (ThriftClient client = ThriftClient.connect(server, "bob")) {
      TSessionHandle session = client.open(Map.of());
      assertThat(server.workers()).hasSize(1);
      Map<String, Boolean> hasResultSet =
          Map.of(
              "SHOW DATABASES",
              true,
              "SELECT 1",
              true,
              "LIST JARS",
              true,
              "DROP TABLE IF EXISTS gone",
              false,
              "EXPLAIN SELECT 1",
              true);
      Map<TOperationHandle, Boolean> started = new HashMap<>();
      for (String sql : hasResultSet.keySet()) {
        started.put(client.start(session, sql), hasResultSet.get(sql));
      }
      TOperationHandle cancelled = client.start(session, "CREATE TABLE never (id INT)");
      TOperationHandle wrong = client.start(session, "SELECT * FROM missing");
      client.cancel(cancelled);

      started.forEach(
          (operation, expected) -> {
            assertThat(operation.isHasResultSet()).isEqualTo(expected);
            TGetOperationStatusResp end = client.awaitEnd(operation);
            assertThat(end.getOperationState()).isEqualTo(TOperationState.FINISHED_STATE);
            assertThat(end.isHasResultSet()).isEqualTo(expected);
          });
      assertThat(client.awaitEnd(cancelled).getOperationState())
          .isEqualTo(TOperationState.CANCELED_STATE);
      assertThat(client.awaitEnd(wrong).getErrorMessage())
          .startsWith("Error while compiling statement")
          .contains("[Error 10001]");
      assertThat(client.strings(client.run(session, "SHOW TABLES LIKE 'never'"))).isEmpty();
    }
  }

  @Test
  void eachTenantHasItsOwnTablesAndSettings() throws SQLException {
    try (Sql alice = connect("alice");
        Sql bob = connect("bob");
        Sql stranger = connect("stranger")) {
      alice.execute("CREATE TABLE own AS SELECT 'acme' who", "CREATE TABLE secret (id INT)");
      bob.execute("CREATE TABLE own AS SELECT 'bolt' who");

      assertThat(alice.value("SELECT who FROM own")).isEqualTo("acme");
      assertThat(bob.value("SELECT max(who) FROM own")).isEqualTo("bolt");
      assertThat(bob.error("SELECT * FROM secret").getErrorCode()).isEqualTo(10001);
      assertThat(stranger.rows("SHOW TABLES")).isEmpty();
      assertThat(
              Sql.rows(alice.connection().getMetaData().getColumns(null, "default", "sec%", "%")))
          .singleElement()
          .asString()
          .contains("secret | id");
      assertThat(Sql.rows(bob.connection().getMetaData().getTables(null, "%", "sec%", null)))
          .isEmpty();
      assertThat(alice.value("SET hive.exec.reducers.max")).endsWith("=7");
      assertThat(bob.value("SET hive.exec.reducers.max")).endsWith("=1009");
      assertThat(bob.error("SET skep.tenant=acme").getMessage()).contains("Cannot modify");
      assertThat(alice.error("SET hive.metastore.uris=" + metastore.uri()).getMessage())
          .contains("Cannot modify");
    }
  }

  @Test
  void theConsoleShowsNoTenantAnothersWork() {
    WebClient web = server.web();
    try (Sql alice = connect("alice");
        Sql bob = connect("bob")) {
      alice.execute("SELECT 'of acme'");
      bob.execute("SELECT 'of bolt'");
      String statement = "/api/statements/" + web.as("bob").statementId("of bolt");
      String session =
          "/api/sessions/" + web.as("bob").json(statement).at("/statement/sessionId").asText();

      assertThat(web.get("/").statusCode()).isEqualTo(401);
      assertThat(web.as("root").get("/").body()).contains("of acme", "of bolt");
      assertThat(web.as("acme_admin").get("/").body())
          .contains("of acme")
          .doesNotContain("of bolt");
      assertThat(web.as("both").get("/").body()).doesNotContain("of acme", "of bolt");
      assertThat(web.as("acme_admin").get(statement).statusCode()).isEqualTo(404);
      assertThat(web.as("acme_admin").post(session + "/close").statusCode()).isEqualTo(404);
      assertThat(web.as("root").json("/api/workers").findValuesAsText("tenant"))
          .contains("acme", "bolt");
      assertThat(web.as("alice").json("/api/workers").findValuesAsText("tenant"))
          .containsOnly("acme");
      assertThat(web.as("stranger").json("/api/workers").get("workers")).isEmpty();
      assertThat(web.as("bob").get("/settings").body()).contains(metastore.uri());
      assertThat(web.as("alice").get("/settings").body()).doesNotContain(metastore.uri());
      assertThat(web.as("both").json("/api/settings").get("given")).isEmpty();
    }
  }

  @Test
  void aWorkersPlansAndLogLinesReachTheGateway() {
    WebClient web = server.web().as("alice");
    try (Sql alice = connect("alice")) {
      alice.execute(
          "CREATE TABLE parts (n INT) PARTITIONED BY (p INT)",
          "INSERT INTO parts VALUES (1, 1), (2, 2)");
      alice.error("SELECT assert_true(n = 0) FROM parts WHERE p = 2");
      String id = web.statementId("assert_true");

      assertThat(web.get("/statements/" + id).body())
          .contains("default.parts", "1 of 2 partitions pruned");
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(server.dataDirectory().resolve("logs/skep.log"))
                      .content()
                      .containsPattern(
                          "worker-\\d+: .*\\[" + id + "] GatewayConnection: A statement failed"));
    }
  }

  @Test
  void aUserOfSeveralTenantsChoosesAndNobodyChoosesAnothers() {
    assertThatThrownBy(() -> connect("both")).hasMessageContaining("several tenants (acme, bolt)");
    assertThatThrownBy(() -> Sql.connect(server.url() + "/?skep.tenant=acme", "bob"))
        .hasMessageContaining("bob belongs to no tenant named acme");
    try (Sql both = Sql.connect(server.url() + "/?skep.tenant=bolt", "both")) {
      assertThat(both.value("SET skep.tenant")).isEqualTo("skep.tenant=bolt");
    }
  }

  @Test
  void aBrokenTenantFailsItsOwnUsersWithTheCause() {
    assertThatThrownBy(() -> connect("tina"))
        .hasMessageContaining("tenant typo")
        .hasMessageContaining("spark.driver.memory expects");
    try (Sql lou = connect("lou")) {
      assertThat(lou.error("SHOW TABLES").getMessage())
          .contains("tenant lost", "javax.jdo.option.ConnectionURL");
    }
  }

  @Test
  void aTenantWhoseQueueIsFullHoldsUpNoOther() throws SQLException {
    try (Sql first = connect("alice");
        Sql second = connect("alice");
        Sql third = connect("alice");
        Sql bob = connect("bob");
        Gate gate = new Gate()) {
      first.execute(Gate.DEFINITION);
      Background running = new Background(first, "SELECT " + gate.whileRunning());
      gate.awaitArrival();
      Background waiting = new Background(second, "SELECT 2");
      waiting.awaitLogLine("Completed compiling");

      assertThat(third.error("SELECT 3").getMessage()).contains("Too many statements are waiting");
      assertThat(bob.value("SELECT 4")).isEqualTo("4");

      gate.open();
      assertThat(running.rows()).containsExactly("1");
      assertThat(waiting.rows()).containsExactly("2");
    }
  }

  @Test
  void aLargeResultComesThroughTheWorkerInOrderAndRewinds() throws TException {
    List<String> expected =
        IntStream.range(0, 50_000).mapToObj(id -> "x".repeat(100) + id).toList();
    try (ThriftClient client = ThriftClient.connect(server, "bob")) {
      TOperationHandle query =
          client.run(
              client.open(Map.of()),
              "SELECT concat(repeat('x', 100), id) FROM " + NUMBERS.formatted(expected.size() - 1));

      assertThat(ThriftClient.strings(client.fetch(query, TFetchOrientation.FETCH_NEXT, 20_000)))
          .isEqualTo(expected.subList(0, 20_000));
      assertThat(ThriftClient.strings(client.fetch(query, TFetchOrientation.FETCH_FIRST, 0)))
          .isEqualTo(expected);
      assertThat(client.strings(query)).isEmpty();
    }
  }

  @Test
  void aCancelReachesTheWorkerAndNothingIsWritten() throws SQLException {
    try (Sql alice = connect("alice");
        Gate gate = new Gate()) {
      alice.execute(Gate.DEFINITION, "CREATE TABLE kept AS SELECT 7 id");
      Background overwrite =
          new Background(
              alice, "INSERT OVERWRITE TABLE kept SELECT " + gate.whileRunning() + " FROM kept");
      gate.awaitArrival();

      overwrite.cancel();

      assertThat(overwrite.failure()).contains("cancelled");
      // With one statement at a time, this runs only once the task has stopped.
      assertThat(alice.rows("SELECT id FROM kept")).containsExactly("7");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"alice", "acme_admin", "root"})
  void killQueryPassesTheQueueAndServesTheOwnerAndTheAdministrators(String killer)
      throws SQLException {
    try (Sql alice = connect("alice");
        Sql bob = connect("bob");
        Sql permitted = connect(killer);
        Gate gate = new Gate()) {
      alice.execute(Gate.DEFINITION, "SET hive.query.tag=nightly");
      Background query = new Background(alice, "SELECT max(" + gate.whileRunning() + ")");
      gate.awaitArrival();

      assertThat(bob.error("KILL QUERY 'nightly'").getMessage()).contains("No privilege");
      permitted.execute("KILL QUERY 'unknown' 'nightly'");

      assertThat(query.failure()).contains("cancelled");
    }
  }

  @Test
  void whenAWorkerIsKilledItsStatementFailsAndTheSessionGoesOn() throws SQLException {
    try (Sql bob = connect("bob");
        Sql alice = connect("alice");
        Gate gate = new Gate()) {
      bob.execute(Gate.DEFINITION, "CREATE TEMPORARY TABLE mine AS SELECT 5 id");
      long pid = Long.parseLong(bob.value(PROCESS_ID));
      Background query = new Background(bob, "SELECT " + gate.whileRunning());
      gate.awaitArrival();

      server.workers().stream()
          .filter(worker -> worker.pid() == pid)
          .findAny()
          .orElseThrow()
          .destroyForcibly();

      assertThat(query.failure()).contains("was killed (SIGKILL)");
      assertThat(alice.value("SELECT 1")).isEqualTo("1");
      assertThat(bob.value("SELECT id FROM mine")).isEqualTo("5");
    }
  }

  @Test
  void aTenantsSparkWorkerSharesItsTablesAndEndsWithItsHome() throws SQLException {
    try (Sql alice = connect("alice");
        Gate gate = new Gate()) {
      alice.execute(
          Gate.DEFINITION,
          "CREATE TABLE at_home AS SELECT explode(array(1, 1, 2)) id",
          "CREATE TEMPORARY TABLE brief AS SELECT 2 id");
      long home = Long.parseLong(alice.value(PROCESS_ID));
      alice.execute("SET spark.driver.memory=1500m");
      ProcessHandle worker =
          WorkerLog.process(
                  alice.log("CREATE TABLE away AS SELECT id, count(*) n FROM at_home GROUP BY id"))
              .orElseThrow();
      assertThat(worker.pid()).isNotEqualTo(home);
      alice.execute(
          "CREATE TEMPORARY TABLE joined AS SELECT sum(n) n FROM away JOIN brief USING (id)");
      Background overwrite =
          new Background(
              alice,
              "INSERT OVERWRITE TABLE at_home SELECT sum(" + gate.whileRunning() + ") FROM away");
      gate.awaitArrival();
      overwrite.cancel();
      assertThat(overwrite.failure()).contains("cancelled");

      alice.execute("RESET spark.driver.memory");
      assertThat(alice.rows("SELECT * FROM away")).containsExactlyInAnyOrder("1 | 2", "2 | 1");
      assertThat(alice.rows("SELECT * FROM at_home")).hasSize(3);

      ProcessHandle.of(home).orElseThrow().destroyForcibly();
      WorkerLog.awaitEnd(worker);
      assertThat(alice.value("SELECT n FROM joined")).isEqualTo("1");
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void sigtermLetsARunningStatementFinishAndBeCollectedOnAnotherConnection() throws TException {
    List<ProcessHandle> workers = server.workers();
    try (Gate gate = new Gate();
        Sql idle = connect("stranger")) {
      TSessionHandle session;
      TOperationHandle query;
      try (ThriftClient submitter = ThriftClient.connect(server, "alice")) {
        session = submitter.open(Map.of("hive.server2.close.session.on.disconnect", "false"));
        submitter.close(submitter.run(session, Gate.DEFINITION));
        query = submitter.start(session, "SELECT concat('done ', " + gate.whileRunning() + ")");
      }
      gate.awaitArrival();

      server.terminate();

      await()
          .untilAsserted(
              () ->
                  assertThatThrownBy(() -> connect("bob").close())
                      .hasMessageContaining("The server is stopping"));
      assertThat(idle.error("SELECT 1").getMessage()).contains("The server is stopping");
      assertThat(server.web().get("/ready").statusCode()).isEqualTo(503);
      assertThat(server.web().as("alice").get("/settings").body())
          .contains("The server is draining");
      assertThat(server.web().get("/health").statusCode()).isEqualTo(200);
      idle.close();
      gate.open();
      try (ThriftClient collector = ThriftClient.connect(server, "alice")) {
        assertThat(collector.awaitEnd(query).getOperationState())
            .isEqualTo(TOperationState.FINISHED_STATE);
        assertThat(collector.log(query, TFetchOrientation.FETCH_FIRST))
            .anyMatch(line -> line.contains("Completed executing"));
        assertThat(collector.strings(query)).containsExactly("done 1");
        collector.close(session);
      }
    }
    assertThat(server.awaitExit()).isZero();
    assertThat(workers).isNotEmpty().noneMatch(ProcessHandle::isAlive);
  }
}
