package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.session.Session;
import dev.skep.session.operation.Operation;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The ways in which servers of this kind run out of memory, threads, descriptors or disk. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ResourceTest extends ThriftFixture {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final ServerProbe probe = new ServerProbe(server);

  @Test
  void fourGigabytesPassThroughAOneGigabyteHeapInOrder() throws SQLException, TException {
    int rows = 1 << 19;
    int width = 8 << 10;
    client.run(session, "CREATE TABLE big_source AS " + numbers(rows));
    String query = "SELECT n, repeat(substr(n, 1, 1), %d) FROM big_source".formatted(width);
    try (Sql big = server.connect();
        Sql other = server.connect();
        Statement statement = big.connection().createStatement();
        ResultSet result = statement.executeQuery(query)) {
      int row = 0;
      for (; result.next(); row++) {
        assertThat(result.getInt(1)).isEqualTo(row);
        assertThat(result.getString(2).length()).isEqualTo(width);
        if (row % (rows / 8) == 0) {
          assertThat(other.value("SELECT count(*) FROM (" + numbers(3) + ") t")).isEqualTo("3");
        }
      }
      assertThat(row).isEqualTo(rows);
    }
  }

  @Test
  void oneRowMayExplodeToMoreThanTheHeap() {
    try (Sql sql = server.connectToNewDatabase()) {
      sql.execute(
          "CREATE TABLE seed AS SELECT 160000 AS size",
          "CREATE TABLE wide STORED AS ORC AS SELECT repeat(concat(blank, 'x'), 8192) AS filler FROM seed LATERAL VIEW explode(split(space(size - 1), ' ')) e AS blank");
      assertThat(sql.value("SELECT count(*) FROM wide")).isEqualTo("160000");
    }
  }

  @Test
  void fiveThousandSessionsLeaveNothingBehind() throws TException {
    useSessions(200);
    Baseline baseline = new Baseline();
    long files = filesBesideTheHistory();
    long heap = probe.heap().bytes();

    useSessions(5000);

    baseline.awaitReturn();
    assertThat(filesBesideTheHistory()).isLessThan(files + 10);
    assertThat(probe.heap().bytes()).isLessThan(heap + (5 << 20));
  }

  /** The history has a folder for each user, and bounds of its own. */
  private long filesBesideTheHistory() {
    Path history = server.dataDirectory().resolve("history");
    return probe.files().stream().filter(file -> !file.startsWith(history)).count();
  }

  /** Half of the sessions are closed and half are dropped; some query, and some keep files. */
  private void useSessions(int count) throws TException {
    for (int index = 0; index < count; index++) {
      try (ThriftClient visitor = ThriftClient.connect(server, "user" + index)) {
        TSessionHandle visit = visitor.open(Map.of("set:hivevar:n", String.valueOf(index)));
        visitor.run(visit, index % 100 == 0 ? "SELECT ${n}" : "SET hivevar:n");
        if (index % 499 == 0) {
          visitor.run(visit, "CREATE TEMPORARY TABLE kept AS SELECT 1 AS a");
        }
        if (index % 2 == 0) {
          visitor.close(visit);
        }
      }
    }
  }

  @Test
  void idleConnectionsHoldNoThreads() throws TException {
    int threads = probe.threads().size();
    List<ThriftClient> idle = new ArrayList<>();
    try {
      while (idle.size() < 300) {
        idle.add(ThriftClient.connect(server, "idle"));
        idle.get(idle.size() - 1).open(Map.of());
      }
      assertThat(probe.threads().size()).isLessThan(threads + 20);
    } finally {
      idle.forEach(ThriftClient::close);
    }
  }

  @Test
  void noWayOfEndingAnOperationLeaks() throws TException {
    client.run(session, "CREATE TABLE leak_source AS " + numbers(50_000));
    endOperationsInEveryWay();
    Baseline baseline = new Baseline();
    List<String> queryIds = new ArrayList<>();
    for (int round = 0; round < 4; round++) {
      queryIds.addAll(endOperationsInEveryWay());
    }
    baseline.awaitReturn();
    assertThat(probe.filesNamedAfter(queryIds)).isEmpty();
  }

  private List<String> endOperationsInEveryWay() throws TException {
    String spooled = "SELECT n, repeat(n, 40) FROM leak_source DISTRIBUTE BY n";
    List<String> queryIds = new ArrayList<>();
    try (ThriftClient visitor = ThriftClient.connect(server, "visitor");
        Gate gate = new Gate()) {
      TSessionHandle visit = visitor.open(Map.of());
      visitor.run(visit, Gate.DEFINITION);
      String held = "SELECT count(*) FROM leak_source WHERE " + gate.whileRunning() + " = 1";
      assertThat(
              visitor.ExecuteStatement(new TExecuteStatementReq(visit, "SELECT FROM"))
                  .isSetOperationHandle())
          .isFalse();

      TOperationHandle read = visitor.run(visit, spooled);
      TOperationHandle halfRead = visitor.run(visit, "SELECT * FROM leak_source");
      TOperationHandle abandoned = visitor.run(visit, spooled);
      TOperationHandle failed =
          visitor.start(visit, "SELECT assert_true(n <> '49999') FROM leak_source DISTRIBUTE BY n");
      assertThat(visitor.strings(read)).hasSize(50_000);
      visitor.fetch(halfRead, TFetchOrientation.FETCH_NEXT, 10);
      visitor.fetch(abandoned, TFetchOrientation.FETCH_NEXT, 10);
      assertThat(visitor.awaitEnd(failed).getOperationState())
          .isEqualTo(TOperationState.ERROR_STATE);

      TExecuteStatementReq timed = new TExecuteStatementReq(visit, held);
      timed.setConfOverlay(Map.of("hive.query.timeout.seconds", "300ms"));
      assertThat(visitor.ExecuteStatement(timed).getStatus().getErrorMessage())
          .contains("timed out");
      TOperationHandle cancelled = visitor.start(visit, held);
      TOperationHandle closedWhileRunning = visitor.start(visit, held);
      TOperationHandle droppedWhileRunning = visitor.start(visit, held);
      gate.awaitArrival();
      visitor.cancel(cancelled);

      for (TOperationHandle operation :
          List.of(
              read,
              halfRead,
              abandoned,
              failed,
              cancelled,
              closedWhileRunning,
              droppedWhileRunning)) {
        queryIds.add(visitor.GetQueryId(new TGetQueryIdReq(operation)).getQueryId());
      }
      for (TOperationHandle operation :
          List.of(read, halfRead, failed, cancelled, closedWhileRunning)) {
        visitor.close(operation);
      }
    }
    return queryIds;
  }

  @Test
  void twoHundredCancelsAtRandomMomentsLeaveNoJob() throws TException {
    client.run(session, "CREATE TABLE cancel_side AS " + numbers(10));
    client.run(session, Gate.DEFINITION);
    Random random = new Random(11);
    try (Gate shut = new Gate()) {
      // Neither statement can end by itself. The join's gate is in its broadcast job.
      List<String> endless =
          List.of(
              "SELECT count(*) FROM cancel_side WHERE " + shut.whileRunning() + " = 1",
              "SELECT count(*) FROM cancel_side a JOIN (SELECT n FROM cancel_side WHERE "
                  + shut.whileRunning()
                  + " = 1 LIMIT 5) b ON a.n = b.n");
      for (int attempt = 0; attempt < 200; attempt++) {
        TOperationHandle operation = client.start(session, endless.get(attempt % 2));
        // From no calls to over a hundred, so that the cancel meets each step of a job's start.
        for (int calls = (1 << random.nextInt(8)) - 1; calls > 0; calls--) {
          client.log(operation, TFetchOrientation.FETCH_NEXT);
        }
        client.cancel(operation);
        assertThat(client.status(operation).getOperationState())
            .isEqualTo(TOperationState.CANCELED_STATE);
        client.close(operation);
      }
      assertThat(shut.isReached()).isTrue();
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(probe.busyThreads()).isEmpty());
      assertThat(client.strings(client.run(session, "SELECT max(n) FROM cancel_side")))
          .containsExactly("9");
    }
  }

  /** The server at rest. Earlier tests' sessions may still be closing, so counts may also fall. */
  private final class Baseline {
    private final ServerProbe.Heap heap;
    private final long descriptors;
    private final int threads;

    Baseline() {
      await().atMost(PATIENCE).until(() -> probe.busyThreads().isEmpty());
      heap = probe.heap();
      descriptors = probe.descriptors();
      threads = probe.threads().size();
    }

    void awaitReturn() {
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> {
                assertThat(probe.busyThreads()).isEmpty();
                // Before the collection below, which would close the files that were merely
                // dropped.
                assertThat(probe.descriptors()).isLessThan(descriptors + 4);
              });
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> {
                ServerProbe.Heap now = probe.heap();
                assertThat(now.count(Session.class)).isBetween(1L, heap.count(Session.class));
                assertThat(now.count(Operation.class))
                    .isLessThanOrEqualTo(heap.count(Operation.class));
              });
      assertThat(probe.threads().size()).isLessThan(threads + 10);
    }
  }
}
