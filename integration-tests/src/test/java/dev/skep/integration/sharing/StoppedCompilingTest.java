package dev.skep.integration.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.skep.integration.Checkout;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import dev.skep.integration.WebClient;
import dev.skep.integration.workers.Background;
import dev.skep.integration.workers.TenantFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each way in which a client stops a statement that is being compiled, in the server (ana's) and in
 * a tenant's worker (tess's).
 */
@Tag("slow")
class StoppedCompilingTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final long IDLE_MILLIS_PER_SECOND = 80;

  /** Catalyst works on the chain for seconds, and would then fold the constant for years. */
  private static final String ENDLESS =
      IntStream.rangeClosed(1, 600)
              .mapToObj(
                  link ->
                      "c%d AS (SELECT if(n > 9, n - 1, n + 1) n FROM c%d WHERE n > 0)"
                          .formatted(link, link - 1))
              .collect(Collectors.joining(", ", "WITH c0 AS (SELECT n FROM one), ", " "))
          + "SELECT n FROM c600 WHERE repeat('a', 60) RLIKE '(.*a){25}x'";

  private static SkepServer server;

  @BeforeAll
  static void start() throws IOException {
    Path conf = Checkout.newDirectory("conf");
    TenantFolder.write(conf, "acme", "skep.tenant.users=tess");
    server = SkepServer.builder().confDirectory(conf).withWebPort().start();
    for (String user : List.of("ana", "tess")) {
      try (Sql sql = Sql.connect(server.url(), user)) {
        sql.execute("CREATE TABLE one AS SELECT 1 AS n");
      }
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ana", "tess"})
  void compilingEndsAndLeavesTheCoresIdle(String user) throws SQLException, TException {
    WebClient web = server.web().as(user);
    try (Sql sql = Sql.connect(server.url(), user);
        Sql other = Sql.connect(server.url(), user);
        Statement statement = sql.connection().createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("/* driver */" + ENDLESS))
          .hasMessageContaining("timed out");
      assertEnds(web, "driver", "TIMED_OUT");

      Background killed = new Background(sql, "/* killed */" + ENDLESS);
      other.execute("KILL QUERY '%s'".formatted(idOnceCompiling(web, "killed")));
      assertThat(killed.failure()).contains("KILL QUERY");
      assertEnds(web, "killed", "CANCELLED");

      Background shown = new Background(sql, "/* shown */ EXPLAIN " + ENDLESS);
      web.post("/api/statements/%s/cancel".formatted(idOnceCompiling(web, "shown")));
      assertThat(shown.failure()).contains("in the console");
      assertEnds(web, "shown", "CANCELLED");

      sql.execute("SET hive.query.timeout.seconds=1", "SET skep.worker.sharing=session");
      assertThat(sql.error("/* setting */" + ENDLESS).getMessage()).contains("timed out");
      assertEnds(web, "setting", "TIMED_OUT");

      try (ThriftClient client = ThriftClient.connect(server, user)) {
        client.send_ExecuteStatement(
            new TExecuteStatementReq(client.open(Map.of()), "/* dropped */" + ENDLESS));
        idOnceCompiling(web, "dropped");
      }
      assertEnds(web, "dropped", "CANCELLED");

      awaitIdleCores();
      assertThat(other.value("SELECT count(*) FROM one GROUP BY n")).isEqualTo("1");
    }
  }

  private static String idOnceCompiling(WebClient web, String words) {
    return awaitStatement(web, words, row -> row.get("state").asText().equals("COMPILING"))
        .get("id")
        .asText();
  }

  private static void assertEnds(WebClient web, String words, String state) {
    JsonNode end =
        awaitStatement(
            web, words, row -> row.get("done").asBoolean() && !row.get("stopping").asBoolean());
    assertThat(end.get("state").asText()).isEqualTo(state);
  }

  private static JsonNode awaitStatement(WebClient web, String words, Predicate<JsonNode> test) {
    return await()
        .atMost(PATIENCE)
        .ignoreException(AssertionError.class)
        .until(() -> web.statement(words).get("statement"), test);
  }

  private static void awaitIdleCores() {
    AtomicLong before = new AtomicLong();
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              long now = cpuMillis();
              return now - before.getAndSet(now) < IDLE_MILLIS_PER_SECOND;
            });
  }

  private static long cpuMillis() {
    return Stream.concat(ProcessHandle.of(server.pid()).stream(), server.workers().stream())
        .flatMap(process -> process.info().totalCpuDuration().stream())
        .mapToLong(Duration::toMillis)
        .sum();
  }
}
