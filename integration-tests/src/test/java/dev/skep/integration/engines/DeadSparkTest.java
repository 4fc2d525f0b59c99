package dev.skep.integration.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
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

/** However the server's Spark context dies, another takes its place. */
@Tag("slow")
class DeadSparkTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String RESTART = "Spark is running again";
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
  static void start() {
    disk = Checkout.newDirectory("dead-spark").resolve("disk");
    server = SkepServer.builder().set("spark.local.dir", disk.toString()).withWebPort().start();
    culprit = Sql.connect(server.url(), "culprit");
    culprit.execute(
        "CREATE TEMPORARY FUNCTION kill_spark AS '" + KillSpark.class.getName() + "'",
        "CREATE TABLE one AS SELECT 1 id");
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

    assertOthersJobRuns();
    assertThat(logged(RESTART)).isEqualTo(before + 1);
    assertThat(server.web().get("/ready").statusCode()).isEqualTo(200);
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
