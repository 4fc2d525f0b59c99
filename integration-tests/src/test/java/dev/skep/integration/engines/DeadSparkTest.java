package dev.skep.integration.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.ServerProbe;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.workers.Background;
import dev.skep.integration.workers.TenantFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However the server's Spark context dies, another takes its place. */
@Tag("slow")
class DeadSparkTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String RESTART = "Spark is running again";
  private static final String KILLER =
      "CREATE TEMPORARY FUNCTION kill_spark AS '" + KillSpark.class.getName() + "'";
  private static final String JOB =
      "SELECT a.id % 2 k, count(*) FROM kept a JOIN kept b ON a.id = b.id GROUP BY a.id % 2 ORDER BY k";

  private static Path disk;
  private static SkepServer server;
  private static Sql culprit;
  private static Sql other;

  enum Death {
    STOPPED,
    LISTENER_BUS_STOPPED,
    SCHEDULER_THREAD_ENDED,
    THREAD_FAILED,
    ENVIRONMENT_STOPPED,
    EXECUTOR_LOST,
    DIRECTORY_REMOVED
  }

  /** Kills the context of the JVM that it runs in. */
  @SuppressWarnings("deprecation")
  @UDFType(deterministic = false)
  public static final class KillSpark extends UDF {
    public int evaluate(String death) throws IOException {
      SparkContext context = SparkContext$.MODULE$.getActive().get();
      switch (Death.valueOf(death)) {
        case STOPPED -> context.stop();
        case LISTENER_BUS_STOPPED -> context.listenerBus().stop();
        case SCHEDULER_THREAD_ENDED -> thread("dag-scheduler-event-loop").interrupt();
        case THREAD_FAILED -> {
          Thread thread = thread("dispatcher-event-loop-0");
          thread.getUncaughtExceptionHandler().uncaughtException(thread, new StackOverflowError());
        }
        case ENVIRONMENT_STOPPED -> context.env().stop();
        case EXECUTOR_LOST -> context.schedulerBackend().stop();
        case DIRECTORY_REMOVED ->
            FileUtils.deleteDirectory(
                context.env().blockManager().diskBlockManager().localDirs()[0]);
      }
      return 1;
    }

    private static Thread thread(String name) {
      return ThreadUtils.findThreadsByName(name).iterator().next();
    }
  }

  @BeforeAll
  static void start() throws IOException {
    Path conf = Checkout.newDirectory("conf");
    TenantFolder.write(conf, "acme", "skep.tenant.users=tess");
    disk = Checkout.newDirectory("dead-spark").resolve("disk");
    server =
        SkepServer.builder()
            .confDirectory(conf)
            .set("spark.local.dir", disk.toString())
            .withWebPort()
            .start();
    culprit = Sql.connect(server.url(), "culprit");
    culprit.execute(KILLER, "CREATE TABLE one AS SELECT 1 id");
    other = Sql.connect(server.url(), "other");
    other.execute(
        "CREATE TEMPORARY TABLE kept AS SELECT explode(array(1, 2, 3)) id",
        "SET hive.query.results.cache.enabled=false",
        "SET skep.spark.small.input.size=0");
  }

  @AfterAll
  static void stop() {
    culprit.close();
    other.close();
    server.close();
  }

  @ParameterizedTest
  @EnumSource
  void anotherUsersJobSucceedsAfterwards(Death death) {
    long before = logged(RESTART);
    kill(death);
    await().atMost(PATIENCE).until(() -> logged(RESTART) > before);

    assertOthersJobRuns();
    assertThat(logged(RESTART)).isEqualTo(before + 1);
    assertThat(server.web().get("/ready").statusCode()).isEqualTo(200);
    // The heartbeats of a dead context's executor would fail, and Spark would then end the JVM.
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(new ServerProbe(server).threads())
                    .filteredOn(name -> name.contains("executor-hear"))
                    .hasSize(1));
  }

  @Test
  void aStatementThatCannotRunAgainFailsWithTheCause() {
    try (Gate gate = new Gate();
        Sql victim = server.connect()) {
      victim.execute(Gate.DEFINITION, "SET skep.spark.small.input.size=0");
      CompletableFuture<String> error =
          CompletableFuture.supplyAsync(
              () ->
                  victim
                      .error("INSERT INTO one SELECT sum(" + gate.whileRunning() + ") FROM one")
                      .getMessage());
      gate.awaitArrival();
      kill(Death.SCHEDULER_THREAD_ENDED);

      assertThat(error.join()).contains("Spark was lost", "dag-scheduler-event-loop ended");
    }
    assertThat(other.rows("SELECT * FROM one")).containsExactly("1");
    assertOthersJobRuns();
  }

  /** Ana's statements run in the server, and Tess's in her tenant's worker. */
  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void anInsertThatWasRunningRunsAgainAndWritesOnce(String user) throws SQLException {
    try (Sql writer = Sql.connect(server.url(), user);
        Sql killer = Sql.connect(server.url(), user)) {
      killer.execute(
          KILLER,
          "CREATE TABLE seed AS SELECT 1 id",
          "CREATE TABLE copied (id INT)",
          "CREATE VIEW endless AS SELECT id FROM seed WHERE repeat('a', 59 + id) RLIKE '(.*a){25}x'");
      writer.execute("SET skep.spark.small.input.size=0");
      Background insert = new Background(writer, "INSERT INTO copied SELECT id FROM endless");
      insert.awaitLogLine("Launching Job");

      // Only a second attempt can end, since it is compiled with the new view.
      killer.execute(
          "ALTER VIEW endless AS SELECT id FROM seed", "SELECT kill_spark('STOPPED') FROM seed");

      insert.rows();
      assertThat(writer.rows("SELECT id FROM copied")).containsExactly("1");
    }
  }

  /** A library's thread may keep an occasional context, but not each one. */
  @Test
  void deadContextsDoNotPileUp() {
    int deaths = 3;
    ServerProbe probe = new ServerProbe(server);
    long before = probe.heap().count(SparkContext.class);
    for (int round = 0; round < deaths; round++) {
      kill(Death.STOPPED);
      assertOthersJobRuns();
    }
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(2))
        .untilAsserted(
            () -> assertThat(probe.heap().count(SparkContext.class)).isLessThan(before + deaths));
  }

  @Test
  void theServerIsNotReadyUntilSparkCanStartAgain() throws IOException, SQLException {
    // A file takes the place of the disk that holds Spark's directories.
    Files.move(disk, disk.resolveSibling("removed"));
    Files.createFile(disk);
    await().atMost(PATIENCE).until(() -> logged("Could not start Spark again") > 0);

    HttpResponse<String> ready = server.web().get("/ready");
    assertThat(ready.statusCode()).isEqualTo(503);
    assertThat(ready.body()).contains("restarting_spark");
    assertThat(server.web().get("/metrics").body()).contains("skep_ready 0");
    try (Statement waiting = culprit.connection().createStatement()) {
      waiting.setQueryTimeout(1);
      assertThatThrownBy(() -> waiting.execute("SELECT 1")).hasMessageContaining("timed out");
    }
    CompletableFuture<Void> job = CompletableFuture.runAsync(DeadSparkTest::assertOthersJobRuns);

    Files.delete(disk);
    job.join();
    assertThat(server.web().get("/ready").statusCode()).isEqualTo(200);
  }

  private static void kill(Death death) {
    culprit.execute("SELECT kill_spark('" + death + "') FROM one");
  }

  private static void assertOthersJobRuns() {
    assertThat(other.rows(JOB)).containsExactly("0 | 1", "1 | 2");
  }

  private static long logged(String words) {
    try {
      return Files.readAllLines(server.dataDirectory().resolve("logs/skep.log")).stream()
          .filter(line -> line.contains(words))
          .count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
