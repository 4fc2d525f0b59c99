package dev.skep.integration.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.workers.Background;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One user has more endless statements than the server runs at once. */
@Tag("slow")
class CrowdedQueueTest {
  private static final int STATEMENTS = 200;
  private static final String ENDLESS =
      "SELECT count(*) FROM few WHERE repeat('a', 60 + n) RLIKE '(.*a){25}x'";

  @Test
  void anotherUserStillRunsAndCancelsStatements() throws SQLException, TException {
    try (SkepServer server =
            SkepServer.builder()
                .withWebPort()
                .set("hive.server2.async.exec.wait.queue.size", String.valueOf(STATEMENTS))
                .start();
        Sql other = Sql.connect(server.url(), "other");
        ThriftClient greedy = ThriftClient.connect(server, "greedy")) {
      other.execute("CREATE TABLE few AS SELECT explode(array(1, 2, 3)) n");
      TSessionHandle session = greedy.open(Map.of());
      for (int count = 0; count < STATEMENTS; count++) {
        greedy.start(session, ENDLESS);
      }

      assertThat(other.value("SELECT 1")).isEqualTo("1");
      assertThat(other.rows("SELECT n % 2, count(*) FROM few GROUP BY n % 2"))
          .containsExactlyInAnyOrder("0 | 1", "1 | 2");
      Background own = new Background(other, ENDLESS);
      own.awaitLogLine("Launching Job");
      own.cancel();
      assertThat(own.failure()).contains("cancelled");
      assertThat(server.web().metric("skep_statements_active{state=\"queued\"}")).isPositive();

      greedy.close(session);
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> server.web().json("/api/statements").get("running").isEmpty());
    }
  }
}
