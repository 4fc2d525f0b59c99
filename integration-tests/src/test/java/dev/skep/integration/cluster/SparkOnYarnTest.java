package dev.skep.integration.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.hooks.UserJars;
import dev.skep.integration.security.KeyedFileSystem;
import dev.skep.integration.web.Browser;
import dev.skep.integration.workers.Background;
import dev.skep.integration.workers.TenantFolder;
import dev.skep.integration.workers.WorkerLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;

/**
 * Spark's executors in real containers. An application takes half a minute to start, so the tests
 * go on from one another.
 */
@Tag(HadoopCluster.TAG)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class SparkOnYarnTest {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
  private static final String RUNTIME = "/spark-runtime";
  private static final String SECRET = "planted7Key";
  private static final String JOB = "SELECT count(*) FROM days";
  private static final String STAR =
      "SELECT s.day, sum(s.id) total, max(string(s.sold_at)) sold FROM sales s JOIN days d ON s.day = d.id WHERE d.kind = 'weekend' GROUP BY s.day";

  private static HadoopCluster cluster;
  private static SkepServer server;

  @BeforeAll
  static void start() throws IOException {
    cluster = HadoopCluster.shared();
    Files.writeString(cluster.confDirectory().resolve("directory-login"), SECRET);
    Path conf = Checkout.newDirectory("conf");
    TenantFolder.write(
        conf, "acme", "skep.tenant.users=tess", "hive.metastore.warehouse.dir=/acme-warehouse");
    server =
        SkepServer.builder()
            .confDirectory(conf)
            .hadoopConfDirectory(cluster.confDirectory())
            .withWebPort()
            .setAll(
                KeyedFileSystem.settings(cluster.fileSystem().getUri() + "/spark-keyed", SECRET))
            .set("spark.my.api.token", SECRET)
            .set("hive.metastore.warehouse.dir", "/spark-warehouse")
            .set("hive.exec.scratchdir", "/spark-scratch")
            .set("skep.mr.runtime.dir", RUNTIME)
            .set("spark.master", "yarn")
            .set("spark.driver.memory", "1g")
            .set("spark.executor.memory", "512m")
            .set("spark.dynamicAllocation.maxExecutors", "1")
            .set("spark.task.maxFailures", "1")
            .set("spark.executor.extraJavaOptions", QUICK_JVM)
            .set("spark.yarn.am.extraJavaOptions", QUICK_JVM)
            .set("hive.spark.client.server.connect.timeout", "5m")
            .start();
    try (Sql sql = connect("hive.exec.mode.local.auto=true")) {
      sql.execute(
          "CREATE TABLE days STORED AS ORC AS SELECT id, if(id < 2, 'weekend', 'weekday') kind FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(6), ' ')) n AS id, x",
          "CREATE TABLE sales (id INT, sold_at TIMESTAMP) PARTITIONED BY (day INT) STORED AS PARQUET",
          "CREATE EXTERNAL TABLE keyed (id INT) LOCATION 'viewfs://keyed/files/t'",
          "INSERT INTO keyed VALUES (1), (2)",
          "INSERT INTO sales PARTITION (day) SELECT id, timestamp '2024-03-10 02:30:00', id % 7 FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(699), ' ')) n AS id, x");
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static Sql connect(String settings) {
    return Sql.connect(server.url() + "/?" + settings, "tester");
  }

  private static List<ApplicationReport> unfinished() {
    return cluster.applications().stream()
        .filter(application -> application.getFinishTime() == 0)
        .toList();
  }

  private static List<ApplicationReport> unfinishedIn(String queue) {
    return unfinished().stream()
        .filter(application -> application.getQueue().endsWith(queue))
        .toList();
  }

  private static void awaitNoApplicationIn(String queue) {
    await().atMost(PATIENCE).untilAsserted(() -> assertThat(unfinishedIn(queue)).isEmpty());
  }

  @Test
  @Order(1)
  void aPrunedMapJoinAndAnInsertRunInContainersAndMapReduceAgrees() throws IOException {
    assertThat(unfinished()).isEmpty();
    try (Sql sql = server.connect()) {
      sql.execute(
          "SET mapred.job.queue.name=reports",
          "CREATE TABLE weekend (day INT, total BIGINT, sold STRING) STORED AS ORC");

      String log = String.join("\n", sql.log("INSERT INTO weekend " + STAR));

      assertThat(unfinishedIn("reports")).hasSize(1);
      ApplicationReport application = unfinishedIn("reports").get(0);
      assertThat(log)
          .contains(
              "Read 2 of 7 partitions",
              "Running with YARN Application = " + application.getApplicationId(),
              "Tracking URL = http://");
      assertThat(server.web().get("/workers").body())
          .contains(
              "<code>" + application.getApplicationId() + "</code></a>",
              "in the queue " + application.getQueue());
      assertThat(cluster.containerLogs(application))
          .anySatisfy(
              container ->
                  assertThat(container.resolve("stderr")).content().contains("Finished task"));
      List<String> rows = sql.rows("SELECT * FROM weekend");
      assertThat(rows)
          .containsExactlyInAnyOrder(
              "0 | 34650 | 2024-03-10 02:30:00", "1 | 34750 | 2024-03-10 02:30:00");

      sql.execute("SET skep.spark.small.input.size=0");
      assertThat(String.join("\n", sql.log("INSERT OVERWRITE TABLE weekend " + STAR)))
          .contains("Execution mode: native", "Read 2 of 7 partitions")
          .doesNotContain("runs again");
      assertThat(sql.rows("SELECT * FROM weekend")).containsExactlyInAnyOrderElementsOf(rows);

      sql.execute("SET hive.execution.engine=mr", "SET mapred.job.reuse.jvm.num.tasks=-1");
      assertThat(sql.rows(STAR)).containsExactlyInAnyOrderElementsOf(rows);
      assertThat(cluster.applications().get(cluster.applications().size() - 1).getApplicationType())
          .isEqualTo("MAPREDUCE");
    }
  }

  @Test
  @Order(2)
  void tasksHaveTheirFileSystemsKeyThoughNoFileOnTheClusterDoes() throws IOException {
    try (Sql sql = connect("spark.yarn.queue=reports")) {
      assertThat(sql.value("SELECT sum(id) FROM keyed")).isEqualTo("3");
      sql.execute("SET hive.execution.engine=mr");
      assertThat(sql.value("SELECT sum(id) FROM keyed")).isEqualTo("3");
      assertThat(server.web().statement("FROM keyed").at("/statement/rowsRead").asInt())
          .isEqualTo(2);
    }
    List<String> archives =
        cluster.filesUnder("/spark-scratch").stream()
            .filter(file -> file.endsWith("__spark_conf__.zip"))
            .toList();
    assertThat(archives).hasSize(1);
    try (ZipInputStream archive =
        new ZipInputStream(
            cluster.fileSystem().open(new org.apache.hadoop.fs.Path(archives.get(0))))) {
      for (ZipEntry file = archive.getNextEntry(); file != null; file = archive.getNextEntry()) {
        assertThat(new String(archive.readAllBytes(), UTF_8))
            .as(file.getName())
            .doesNotContain(SECRET);
      }
    }
  }

  @Test
  @Order(2)
  void sessionsThatShareExecutorsEachGetTheirOwnJar() {
    try (Sql one = connect("spark.yarn.queue=reports");
        Sql two = connect("spark.yarn.queue=reports")) {
      one.execute(
          "ADD JAR " + UserJars.functions("one"),
          UserJars.define("stamp", "Stamp"),
          UserJars.define("product", "Product"));
      two.execute("ADD JAR " + UserJars.functions("two"), UserJars.define("stamp", "Stamp"));
      String query = "SELECT max(stamp(kind)) FROM days";

      assertThat(List.of(one.value(query), two.value(query), one.value(query)))
          .containsExactly("weekend-one", "weekend-two", "weekend-one");
      assertThat(one.value("SELECT product(id) FROM days WHERE id > 0")).isEqualTo("720");
      two.execute(UserJars.defineTickOnHive3());
      assertThat(
              two.value("SELECT max(tick(CAST(concat('2024-03-1', id) AS TIMESTAMP))) FROM days"))
          .isEqualTo("2024-03-16 00:00:00.000000001");
      assertThat(unfinished()).hasSize(1);
    }
  }

  @Test
  @Order(2)
  @Tag("browser")
  void anOperatorSeesWhatAStatementUsesOnTheClusterAndCancelsIt() throws TException {
    try (Browser browser = new Browser();
        Gate gate = new Gate();
        ThriftClient client = ThriftClient.connect(server, "tester")) {
      TSessionHandle session = client.open(Map.of("spark.yarn.queue", "reports"));
      client.run(session, "SELECT max(id) largest FROM sales");
      browser.visit(server.web(), "/statements/" + server.web().statementId("largest"));
      browser.awaitText("#usage", "spark worker", "Rows read\n700");

      client.run(session, Gate.DEFINITION);
      TOperationHandle query =
          client.start(session, "SELECT max(id + " + gate.whileRunning() + ") FROM sales");
      gate.awaitArrival();
      browser.visit(server.web(), "/workers");
      browser.awaitText(
          "#workers", "Busy", unfinishedIn("reports").get(0).getApplicationId().toString());
      browser.visit(server.web(), "/?table=sales");
      browser.find("#running .sql").click();
      browser.awaitText("#stages", "running");
      browser.confirm("#summary button");

      assertThat(client.awaitEnd(query).getErrorMessage()).contains("a visitor in the console");
      browser.awaitText("#summary", "Cancelled by");
      assertThat(browser.find("#stages").getText()).doesNotContain("running");
    }
  }

  @Test
  @Order(3)
  void anExecutorThatIsTooLargeOrOutOfMemoryNamesTheSetting() {
    try (Sql sql = connect("spark.yarn.queue=reports")) {
      assertThat(
              sql.error(
                      "SELECT max(length(concat(repeat('x', id * 200000000), repeat('y', id * 200000000)))) FROM days WHERE id = 1")
                  .getMessage())
          .contains("An executor ran out of memory; raise spark.executor.memory (now 512m)");
      sql.execute("SET spark.executor.memory=64g");
      assertThat(sql.error(JOB).getMessage())
          .contains("largest container", "lower spark.executor.memory");
      sql.execute("RESET spark.executor.memory", "SET spark.executor.cores=500");
      assertThat(sql.error(JOB).getMessage())
          .contains("largest container", "lower spark.executor.cores");
    }
  }

  @Test
  @Order(4)
  void anUnknownQueueIsNamedAndTheApplicationInAFullOneIsKilled() throws SQLException {
    try (Sql wrong = connect("spark.yarn.queue=nowhere");
        Sql full = connect("spark.yarn.queue=full;hive.spark.client.server.connect.timeout=2s")) {
      Background refused = new Background(wrong, JOB);

      assertThat(full.error(JOB).getMessage())
          .contains("got no container in the queue", "full within 2 s", "spark.yarn.queue");
      awaitNoApplicationIn("full");
      assertThat(refused.failure()).contains("YARN refused the queue nowhere", "spark.yarn.queue");

      full.execute(
          "SET hive.execution.engine=mr",
          "SET mapreduce.job.queuename=full",
          "SET skep.mr.queue.timeout=2s");
      assertThat(full.error(JOB).getMessage())
          .contains("got no container in the queue", "skep.mr.queue.timeout");
      awaitNoApplicationIn("full");
    }
  }

  @Test
  @Order(5)
  void theApplicationThatADeadClientWaitedForIsKilled() throws TException {
    try (ThriftClient client = ThriftClient.connect(server, "tester")) {
      client.start(client.open(Map.of("spark.yarn.queue", "full")), JOB);
      await().atMost(PATIENCE).until(() -> !unfinishedIn("full").isEmpty());
    }
    awaitNoApplicationIn("full");
  }

  @Test
  @Order(6)
  void aKilledWorkerTakesItsApplicationWithItAndTheSessionGoesOn() throws Exception {
    try (Sql sql = connect("spark.yarn.queue=reports");
        Gate gate = new Gate()) {
      sql.execute(Gate.DEFINITION);
      ProcessHandle worker =
          WorkerLog.process(sql.log("CREATE TEMPORARY TABLE mine AS SELECT id FROM days"))
              .orElseThrow();
      ApplicationId first = unfinishedIn("reports").get(0).getApplicationId();
      Background query = new Background(sql, "SELECT sum(" + gate.whileRunning() + ") FROM mine");
      gate.awaitArrival();

      worker.destroyForcibly();

      assertThat(query.failure()).contains("was killed (SIGKILL)");
      assertThat(sql.value("SELECT sum(id) FROM mine")).isEqualTo("21");
      assertThat(unfinished())
          .extracting(ApplicationReport::getApplicationId)
          .hasSize(1)
          .doesNotContain(first);
      assertThat(cluster.filesUnder(RUNTIME)).as("one archive for each engine").hasSize(2);
    }
  }

  @Test
  @Order(7)
  void aKilledGatewayLeavesNoApplicationAndNobodyElsesIsTouched() throws Exception {
    ApplicationId stranger = cluster.submitStranger("skep-" + UUID.randomUUID());
    try (Gate gate = new Gate()) {
      Sql running = connect("spark.yarn.queue=reports");
      running.execute(Gate.DEFINITION);
      new Background(running, "SELECT sum(" + gate.whileRunning() + ") FROM days");
      new Background(connect("spark.yarn.queue=full"), JOB);
      new Background(connect("hive.execution.engine=mr;mapreduce.job.queuename=full"), JOB);
      gate.awaitArrival();
      await().atMost(PATIENCE).until(() -> unfinishedIn("full").size() == 2);
      List<ProcessHandle> workers = server.workers();

      server.kill();

      assertThat(workers).hasSize(2).allSatisfy(WorkerLog::awaitEnd);
    }
    assertThat(unfinishedIn("reports")).isEmpty();
    assertThat(unfinishedIn("full"))
        .extracting(ApplicationReport::getApplicationType)
        .containsExactly("MAPREDUCE");

    server = server.restart();

    awaitNoApplicationIn("full");
    assertThat(unfinished())
        .extracting(ApplicationReport::getApplicationId)
        .containsExactly(stranger);
    cluster.kill(stranger);
  }

  @Test
  @Order(8)
  void aKilledApplicationEndsItsWorkerAndTheErrorSaysWhy() throws Exception {
    try (Sql sql = server.connect();
        Gate gate = new Gate()) {
      sql.execute(Gate.DEFINITION);
      Background query = new Background(sql, "SELECT sum(" + gate.whileRunning() + ") FROM days");
      await().atMost(PATIENCE).until(gate::isReached);
      ApplicationId application = unfinishedIn("default").get(0).getApplicationId();

      cluster.kill(application);

      assertThat(query.failure()).contains(application + " is KILLED", "by an operator");
      await().atMost(PATIENCE).until(() -> server.workers().isEmpty());
    }
  }

  @Test
  @Order(9)
  void aTenantsJobsRunInContainersToo() {
    try (Sql tess = Sql.connect(server.url(), "tess")) {
      tess.execute("CREATE TABLE hers AS SELECT 1 id");
      assertThat(tess.log("INSERT INTO hers SELECT count(*) + 1 FROM hers GROUP BY id"))
          .anyMatch(line -> line.contains("Running with YARN Application"));
      assertThat(tess.rows("SELECT id FROM hers")).containsExactlyInAnyOrder("1", "2");
    }
  }
}
