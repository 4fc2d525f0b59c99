package dev.skep.integration.workers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.hooks.UserJars;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Spark workers on the server's own machine, of which there may be one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class WorkerPoolTest {
  private static final String JOB = "SELECT count(*) FROM facts";

  private static SkepServer server;

  @BeforeAll
  static void start() {
    server =
        SkepServer.builder()
            .set("skep.worker.max.count", "1")
            .set("skep.worker.idle.timeout", "10s")
            .set("skep.worker.max.driver.memory", "1g")
            .start();
    try (Sql sql = server.connect()) {
      sql.execute("CREATE TABLE facts AS SELECT explode(array(1, 2, 3)) id");
    }
  }

  @AfterAll
  static void stop() {
    server.kill();
  }

  private static Sql connectWithHeap(String size) {
    return Sql.connect(server.url() + "/?spark.driver.memory=" + size, "tester");
  }

  @Test
  @Order(1)
  void whatRunsNoSparkJobStartsNoWorker() {
    try (Sql sql = connectWithHeap("512m")) {
      sql.execute(
          "SHOW TABLES",
          "SELECT 1",
          "SELECT * FROM facts WHERE id > 1",
          "EXPLAIN " + JOB,
          "CREATE TABLE small (id INT)",
          "INSERT INTO small VALUES (1)");
      assertThat(sql.error("SELECT nothing, count(*) FROM facts").getErrorCode()).isEqualTo(10004);
      assertThat(sql.rows("EXPLAIN " + JOB))
          .anyMatch(line -> line.contains("Placement: spark worker, because the plan needs"));
      sql.execute("SET hive.exec.mode.local.auto=true");
      assertThat(sql.rows("EXPLAIN " + JOB))
          .anyMatch(
              line -> line.contains("Placement: server, because the plan has too little work"));
      assertThat(sql.log(JOB)).anyMatch(line -> line.contains("Selecting local mode"));
      sql.execute("SET hive.exec.mode.local.auto=false", "SET hive.execution.engine=mr", JOB);

      assertThat(server.workers()).isEmpty();
    }
  }

  @Test
  @Order(2)
  void capsAndBadSizesAreRefusedAtSet() {
    try (Sql sql = server.connect()) {
      assertThat(sql.error("SET spark.driver.memory=2g").getMessage())
          .contains("skep.worker.max.driver.memory is 1g");
      assertThat(sql.error("SET spark.yarn.driver.memoryOverhead=4096").getMessage())
          .contains("skep.worker.max.driver.memory is 1g");
      assertThat(sql.error("SET spark.executor.memory=10m").getMessage()).contains("512m or more");
      assertThat(sql.log("SET spark.driver.extraJavaOptions=-Dx=y"))
          .anyMatch(line -> line.contains("does not act on it"));
      sql.execute("SET spark.master=yarn");
      assertThat(sql.error(JOB).getMessage()).contains("HADOOP_CONF_DIR");
    }
  }

  @Test
  @Order(3)
  void aSessionMovesWithAllThatItHasAndTheServerSeesItsWrites() {
    try (Sql sql = server.connectToNewDatabase();
        Sql sameKey = connectWithHeap("512")) {
      sql.execute(
          "ADD JAR " + UserJars.functions("one"),
          UserJars.define("stamp", "Stamp"),
          "CREATE TEMPORARY MACRO twice(n INT) n * 2",
          "CREATE TEMPORARY TABLE mine AS SELECT 4 id",
          "CREATE TABLE target (label STRING) PARTITIONED BY (id INT)",
          "SET hivevar:word=moved");
      assertThat(sql.rows("SHOW PARTITIONS target")).isEmpty();
      sql.execute("SET spark.driver.memory=512m");

      List<String> log =
          sql.log("INSERT INTO target PARTITION (id) SELECT stamp('${word}'), twice(id) FROM mine");

      assertThat(log)
          .anyMatch(line -> line.contains("512 MB of driver memory"))
          .anyMatch(line -> line.contains("Placement: spark worker"));
      assertThat(sameKey.rows("EXPLAIN SELECT * FROM facts"))
          .anyMatch(
              line ->
                  line.contains(
                      "Placement: spark worker, because the session's worker is running"));
      assertThat(WorkerLog.process(sameKey.log(JOB))).isPresent().isEqualTo(WorkerLog.process(log));
      sql.execute("RESET spark.driver.memory");
      assertThat(sql.rows("SHOW PARTITIONS target")).containsExactly("id=8");
      assertThat(sql.rows("SELECT * FROM target")).containsExactly("moved-one | 8");
    }
  }

  @Test
  @Order(4)
  void aWorkerOutOfMemoryNamesTheSetting() {
    try (Sql sql = connectWithHeap("512m")) {
      assertThat(
              sql.error(
                      "SELECT max(length(concat(repeat('x', id * 200000000), repeat('y', id * 200000000)))) FROM facts WHERE id = 1")
                  .getMessage())
          .contains("ran out of memory; raise spark.driver.memory (now 512m)");
      assertThat(sql.value(JOB)).isEqualTo("3");
    }
  }

  @Test
  @Order(5)
  void atTheCapStatementsWaitForAnIdleWorkerAndASessionsOwnEndsWithIt() throws SQLException {
    ProcessHandle own;
    try (Sql busy = connectWithHeap("512m");
        Sql solitary = connectWithHeap("512m");
        Gate gate = new Gate()) {
      busy.execute(Gate.DEFINITION);
      Background running =
          new Background(busy, "SELECT sum(" + gate.whileRunning() + ") FROM facts");
      gate.awaitArrival();
      ProcessHandle shared = server.workers().get(0);
      solitary.execute("SET skep.worker.sharing=session");

      Background waiting = new Background(solitary, JOB);
      waiting.awaitLogLine("skep.worker.max.count is 1");
      gate.open();

      assertThat(running.rows()).containsExactly("3");
      assertThat(waiting.rows()).containsExactly("3");
      assertThat(shared.isAlive()).isFalse();
      own = server.workers().get(0);
    }
    WorkerLog.awaitEnd(own);
    assertThat(server.dataDirectory().resolve("logs/skep.log"))
        .content()
        .contains("ended with its session");
  }

  @Test
  @Order(6)
  void anIdleWorkerEndsThoughItsSessionIsOpen() {
    try (Sql sql = connectWithHeap("512m")) {
      WorkerLog.awaitEnd(WorkerLog.process(sql.log(JOB)).orElseThrow());

      await()
          .untilAsserted(
              () -> assertThat(server.dataDirectory().resolve("workers")).isEmptyDirectory());
    }
  }

  @Test
  @Order(3)
  void aWorkerAndTheServerChangeOneTemporaryTableAtOnce() throws SQLException {
    try (Sql sql = connectWithHeap("512m");
        Gate gate = new Gate()) {
      sql.execute(Gate.DEFINITION, "CREATE TEMPORARY TABLE mine (n INT) PARTITIONED BY (k STRING)");
      Background slow =
          new Background(
              sql,
              "INSERT INTO mine PARTITION (k = 'worker') SELECT sum(%s) FROM facts"
                  .formatted(gate.whileRunning()));
      await().atMost(Duration.ofMinutes(5)).until(gate::isReached);
      sql.execute(
          "INSERT INTO mine VALUES (1, 'home')", "ALTER TABLE mine SET TBLPROPERTIES ('a' = 'b')");
      gate.open();
      slow.rows();
      assertThat(sql.rows("SELECT * FROM mine")).containsExactly("1 | home", "3 | worker");
      assertThat(sql.value("SHOW TBLPROPERTIES mine ('a')")).contains("b");
    }
  }

  @Test
  @Order(7)
  void aKilledWorkerLeavesNoTemporaryFiles() {
    try (Sql sql = connectWithHeap("512m")) {
      Path temporary =
          Path.of(
              sql.rows(
                      "SELECT max(reflect('java.lang.System', 'getProperty', 'java.io.tmpdir')) FROM facts")
                  .get(0));
      assertThat(temporary).isNotEmptyDirectory();

      server.workers().forEach(ProcessHandle::destroyForcibly);

      await().atMost(Duration.ofMinutes(1)).until(() -> Files.notExists(temporary));
    }
  }
}
