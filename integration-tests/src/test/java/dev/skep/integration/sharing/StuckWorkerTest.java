package dev.skep.integration.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.workers.Background;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StuckWorkerTest {
  @Test
  void aWorkerThatHasOnlyStuckWorkIsEnded(@TempDir Path directory) throws SQLException {
    try (SkepServer server = SkepServer.builder().start();
        Sql sql = server.connect()) {
      sql.execute(
          "CREATE TABLE one AS SELECT 1 AS n",
          "SET hive.fetch.task.conversion=none",
          "SET spark.driver.memory=600m");
      Path begun = directory.resolve("begun");
      Background stuck =
          new Background(
              sql,
              "SELECT reflect('%s', 'announceAndSpin', '%s') FROM one"
                  .formatted(Stubborn.class.getName(), begun));
      await().atMost(Duration.ofMinutes(2)).until(() -> Files.exists(begun));
      ProcessHandle worker = server.workers().get(0);

      stuck.cancel();

      assertThat(stuck.failure()).contains("cancelled");
      await().atMost(Duration.ofMinutes(2)).until(() -> !worker.isAlive());
      assertThat(sql.value("SELECT count(n) FROM one")).isEqualTo("1");
    }
  }
}
