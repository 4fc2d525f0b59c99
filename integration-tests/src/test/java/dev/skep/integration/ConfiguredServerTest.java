package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A server with tight limits, NOSASL and a {@code .hiverc}, from its start to its stop. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ConfiguredServerTest {
  private static SkepServer server;

  @BeforeAll
  static void start() throws IOException {
    Path conf = Checkout.newDirectory("conf");
    Files.writeString(
        conf.resolve("hive-site.xml"),
        """
        <configuration>
          <property><name>hive.server2.authentication</name><value>NOSASL</value></property>
          <property><name>skep.product.name</name><value>From the file</value></property>
        </configuration>
        """);
    Files.writeString(
        conf.resolve(".hiverc"),
        "\uFEFF-- for everyone\r\nSET site=a;\r\nSET other=a;\r\n" + Gate.DEFINITION + ";\r\n");
    server =
        SkepServer.builder()
            .confDirectory(conf)
            .set("hive.server2.async.exec.threads", "2")
            .set("hive.server2.async.exec.wait.queue.size", "1")
            .set("hive.server2.session.check.interval", "100ms")
            .set("hive.server2.idle.session.timeout", "8s")
            .set("hive.server2.thrift.max.message.size", "4096")
            .set("skep.result.batch.max.size", "1kb")
            .start();
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theSiteFileAndTheInitScriptApplyAndTheClientWins() throws SQLException {
    try (Sql sql = Sql.connect(server.url() + "?other=b", "carol")) {
      assertThat(sql.value("SELECT '${hiveconf:site}', '${hiveconf:other}', current_user()"))
          .isEqualTo("a | b | carol");
      assertThat(sql.connection().getMetaData().getDatabaseProductName())
          .isEqualTo("From the file");
    }
  }

  @Test
  void aSaslClientIsToldWhatToDo() {
    assertThatThrownBy(() -> ThriftClient.connect(server, "alice"))
        .hasMessageContaining("auth=noSasl");
  }

  @Test
  void anOversizedRequestIsRefused() throws TException {
    try (ThriftClient client = ThriftClient.connectWithoutSasl(server)) {
      TSessionHandle session = client.open(Map.of());
      assertThatThrownBy(() -> client.run(session, "SET a=" + "x".repeat(4096)))
          .hasMessageContaining("max.message.size");
    }
  }

  @Test
  void theByteLimitShortensPagesAndLosesNoRow() {
    try (Sql sql = server.connect()) {
      assertThat(sql.rows(ThriftFixture.numbers(2000))).hasSize(2000).endsWith("1999");
    }
  }

  @Test
  void theQueueIsBoundedAndACancelFreesAPlace() throws TException {
    try (ThriftClient client = ThriftClient.connectWithoutSasl(server);
        Gate held = new Gate();
        Gate never = new Gate()) {
      TSessionHandle session = client.open(Map.of());
      client.start(session, "SELECT " + held.whileRunning());
      client.start(session, "SELECT " + held.whileRunning());
      TOperationHandle queued = client.start(session, "SELECT " + never.whileRunning());
      assertThat(client.status(queued).getOperationState())
          .isEqualTo(TOperationState.RUNNING_STATE);
      assertThat(
              client.ExecuteStatement(ThriftClient.asynchronous(session, "SELECT 1"))
                  .getStatus()
                  .getErrorMessage())
          .contains("Too many statements are waiting");
      assertThat(client.strings(client.run(session, "SET site"))).containsExactly("site=a");

      client.cancel(queued);
      TOperationHandle next = client.start(session, "SELECT 1");
      held.open();
      assertThat(client.awaitEnd(next).getOperationState())
          .isEqualTo(TOperationState.FINISHED_STATE);
      assertThat(client.status(queued).getOperationState())
          .isEqualTo(TOperationState.CANCELED_STATE);
      assertThat(never.isReached()).isFalse();
    }
  }

  @Test
  void idleSessionsAndOperationsExpireButBusyOnesStay() throws TException {
    try (ThriftClient client = ThriftClient.connectWithoutSasl(server);
        Gate gate = new Gate()) {
      TSessionHandle busy = client.open(Map.of("hive.server2.idle.operation.timeout", "1s"));
      TOperationHandle running = client.start(busy, "SELECT " + gate.whileRunning());
      TOperationHandle forgotten = client.run(busy, "SET a");
      TSessionHandle idle = client.open(Map.of());
      String id = client.strings(client.run(idle, "SET hive.session.id")).get(0).split("=")[1];

      // Asking the server would count as use.
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  Files.readString(server.dataDirectory().resolve("logs/skep.log"))
                      .contains("Closed session " + id));

      assertThat(client.isOpen(idle)).isFalse();
      assertThat(client.status(forgotten).getStatus().getErrorMessage())
          .contains("Invalid OperationHandle");
      assertThat(client.status(running).getOperationState())
          .isEqualTo(TOperationState.RUNNING_STATE);
    }
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void sigtermClosesSessionsAndLeavesNoLitter() throws TException {
    try (ThriftClient client = ThriftClient.connectWithoutSasl(server)) {
      TSessionHandle session = client.open(Map.of());
      client.run(session, "CREATE TEMPORARY TABLE kept AS SELECT 1 AS a");
      List<String> id = client.strings(client.run(session, "SELECT '${hiveconf:hive.session.id}'"));
      assertThat(new ServerProbe(server).filesNamedAfter(id)).isNotEmpty();

      server.close();

      assertThat(new ServerProbe(server).filesNamedAfter(id)).isEmpty();
      assertThat(server.dataDirectory().resolve("logs/skep.log"))
          .content()
          .contains("Server: Stopped");
      assertThat(server.console().lines()).containsExactly("Skep is ready: " + server.url());
      assertThat(server.workingDirectory()).isEmptyDirectory();
    }
  }
}
