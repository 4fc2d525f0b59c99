package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How jobs in the local runner look, fail and end, as a client sees it. */
class LocalMapReduceTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String GROUPS = "SELECT id % 2, count(*) FROM numbers GROUP BY id % 2";

  private final SkepServer server = SkepServer.shared();
  private final Sql sql = server.connectToNewDatabase();
  private Set<Path> scratchBefore;

  @BeforeEach
  void createTable() throws IOException {
    scratchBefore = files("scratch");
    sql.execute(
        "SET hive.execution.engine=mr",
        "CREATE TABLE numbers (id INT)",
        "INSERT INTO numbers VALUES (1), (2), (3), (4), (5)");
  }

  @AfterEach
  void nothingIsLeft() {
    sql.close();
    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              assertThat(files("local-jobs")).isEmpty();
              assertThat(files("scratch")).isSubsetOf(scratchBefore);
            });
    assertThat(server.workingDirectory()).isEmptyDirectory();
  }

  private Set<Path> files(String directory) throws IOException {
    Path root = server.dataDirectory().resolve(directory);
    if (!Files.exists(root)) {
      return Set.of();
    }
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.filter(Files::isRegularFile).collect(Collectors.toSet());
    }
  }

  @Test
  void theLogHasHivesLinesAndTheOldNameSetsTheReducers() {
    sql.execute("SET mapreduce.job.reduces=2", "SET mapred.reduce.tasks=3");
    assertThat(String.join("\n", sql.log(GROUPS)))
        .containsSubsequence(
            "Total jobs = 1",
            "Defaulting to jobconf value of: 3",
            "Launching Job 1 out of 1",
            "Starting Job = job_local",
            "number of reducers: 3",
            "map = 100%,  reduce = 100%",
            "Ended Job");
    assertThat(sql.rows(GROUPS)).containsExactlyInAnyOrder("0 | 2", "1 | 3");
  }

  @Test
  void parallelJobsGiveTheSameRows() {
    sql.execute("SET hive.exec.parallel=true");
    assertThat(
            sql.rows(
                "SELECT sum(n) FROM (SELECT count(*) n FROM numbers GROUP BY id % 2 UNION ALL SELECT max(id) FROM numbers GROUP BY id % 3) u"))
        .containsExactly("17");
  }

  @Test
  void aFailedTaskNamesItsCauseAndJob() {
    assertThat(sql.error("SELECT count(assert_true(id < 5)) FROM numbers").getMessage())
        .containsIgnoringCase("true")
        .containsPattern("Stage-\\d+, job_local\\d+_\\d+");
  }

  @Test
  void cancelEndsABusyTask() throws SQLException {
    try (EndlessQuery query = new EndlessQuery(sql, "numbers", 0)) {
      await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .until(() -> query.hasEnded() || !files("local-jobs").isEmpty());
      query.cancel();
      assertThat(query.failure().getMessage()).contains("cancelled");
    }
  }

  @Test
  void aTimeoutEndsABusyTask() throws SQLException {
    try (EndlessQuery query = new EndlessQuery(sql, "numbers", 2)) {
      assertThat((Throwable) query.failure()).isInstanceOf(SQLTimeoutException.class);
    }
  }

  @Test
  void anAbsentResourceManagerIsNamedAndTheSessionGoesOn() throws IOException {
    String address;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + socket.getLocalPort();
    }
    sql.execute(
        "SET mapreduce.framework.name=yarn",
        "SET yarn.resourcemanager.address=" + address,
        "SET skep.mr.resourcemanager.timeout=1s");
    assertThat(sql.error(GROUPS).getMessage())
        .contains("resource manager at " + address + " cannot be reached");
    sql.execute("SET mapred.job.tracker=local");
    assertThat(sql.rows(GROUPS)).hasSize(2);
  }
}
