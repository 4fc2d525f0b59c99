package dev.skep.integration.memory;

import static dev.skep.integration.memory.SmallHeapServer.assertUnharmed;
import static org.apache.hive.service.rpc.thrift.TFetchOrientation.FETCH_FIRST;
import static org.apache.hive.service.rpc.thrift.TFetchOrientation.FETCH_NEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.ThriftClient;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TException;
import org.junit.jupiter.api.Test;

/** Results that clients leave open, or fetch in large pages. */
class OpenCursorTest {
  private static final String SMALL = "SELECT rpad(n, 950, '.') FROM thousand";
  private static final String LONG = "SELECT rpad(n, 2500, '.') FROM thousand";

  private final SkepServer server = SmallHeapServer.get();

  @Test
  void cursorsThatTogetherExceedTheHeapStillGiveTheirRows() throws TException {
    int descriptors = descriptors();
    try (ThriftClient client = ThriftClient.connect(server, "hoarder")) {
      TSessionHandle session = client.open(Map.of());
      List<TOperationHandle> cursors = halfRead(client, session, 600);

      assertThat(descriptors()).isLessThan(descriptors + 100);
      assertUnharmed();
      assertAllRowsAreThere(client, cursors.subList(0, 20));
      client.close(session);
    }
    await()
        .untilAsserted(
            () -> assertThat(server.dataDirectory().resolve("results")).isEmptyDirectory());
  }

  @Test
  void resultsLeaveAWorkerWhenTooManyAreOpenThere() throws TException {
    try (ThriftClient client = ThriftClient.connect(server, "hoarder")) {
      TSessionHandle session = client.open(Map.of());
      client.run(session, "SET skep.worker.sharing=session");
      client.run(session, "SET hive.fetch.task.conversion=none");
      assertThat(String.join("\n", client.log(client.run(session, SMALL), FETCH_FIRST)))
          .contains("spark worker");
      int descriptors = descriptors();
      List<TOperationHandle> cursors = halfRead(client, session, 80);

      assertThat(descriptors()).isLessThan(descriptors + 40);
      assertAllRowsAreThere(client, cursors);
      client.close(session);
    }
  }

  @Test
  void largeRowsStayInTheWorkerUntilTheyAreFetched() throws TException {
    try (ThriftClient client = ThriftClient.connect(server, "hoarder")) {
      TSessionHandle session = client.open(Map.of());
      client.run(session, "SET skep.worker.sharing=session");
      client.run(session, "SET hive.fetch.task.conversion=none");
      List<TOperationHandle> cursors = new ArrayList<>();
      for (int cursor = 0; cursor < 10; cursor++) {
        cursors.add(
            client.run(
                session,
                "SELECT rpad(n, if(n < 3, 1100000, 35000000), repeat('.', 1000)) FROM thousand WHERE n < 6"));
        assertThat(numbers(client, cursors.get(cursor), FETCH_NEXT, 3)).containsExactly(0, 1, 2);
      }

      assertUnharmed();
      for (int row = 3; row < 6; row++) {
        assertThat(numbers(client, cursors.get(0), FETCH_NEXT, 9)).containsExactly(row);
      }
      assertThat(numbers(client, cursors.get(0), FETCH_NEXT, 9)).isEmpty();
      assertThat(numbers(client, cursors.get(1), FETCH_FIRST, 2)).containsExactly(0, 1);
      client.close(session);
    }
  }

  @Test
  void manyClientsCanAskForAllRowsAtOnce() throws Exception {
    Callable<Integer> reader =
        () -> {
          try (ThriftClient client = ThriftClient.connect(server, "reader")) {
            TSessionHandle session = client.open(Map.of());
            TOperationHandle cursor =
                client.run(session, "SELECT rpad(n, 20000, '.') FROM thousand");
            int rows = client.strings(cursor).size() + client.strings(cursor).size();
            client.close(session);
            return rows;
          }
        };
    ExecutorService clients = Executors.newFixedThreadPool(24);
    try {
      for (Future<Integer> rows : clients.invokeAll(Collections.nCopies(24, reader))) {
        assertThat(rows.get()).isEqualTo(1000);
      }
    } finally {
      clients.shutdown();
    }
    assertUnharmed();
  }

  @Test
  void aSessionCannotFillTheHeapWithVariables() {
    try (Sql sql = server.connect()) {
      String value = "x".repeat(9 << 20);
      sql.execute("SET hivevar:a=" + value, "SET hivevar:b=" + value, "SET hivevar:c=" + value);
      assertThat(sql.error("SET hivevar:d=" + value).getMessage())
          .contains("no room for this value");
    }
    assertUnharmed();
  }

  @Test
  void aStatementOfMegabytesRuns() {
    try (Sql sql = server.connect()) {
      assertThat(sql.value("SELECT length('%s')".formatted("x".repeat(8 << 20))))
          .isEqualTo(String.valueOf(8 << 20));
    }
    assertUnharmed();
  }

  @Test
  void pastTheServersLimitOnlySessionsWithFewOperationsCanOpenAnother() throws TException {
    try (ThriftClient client = ThriftClient.connect(server, "hoarder")) {
      List<TSessionHandle> sessions = new ArrayList<>();
      int opened = 0;
      TStatus status;
      do {
        if (opened++ % 9000 == 0) {
          sessions.add(0, client.open(Map.of()));
        }
        status = client.GetCatalogs(new TGetCatalogsReq(sessions.get(0))).getStatus();
      } while (!status.isSetErrorMessage());

      assertThat(opened).isGreaterThan(30_000);
      assertThat(status.getErrorMessage()).contains("all that its heap allows");
      assertUnharmed();
      for (TSessionHandle session : sessions) {
        client.close(session);
      }
    }
  }

  private static List<TOperationHandle> halfRead(
      ThriftClient client, TSessionHandle session, int count) throws TException {
    List<TOperationHandle> cursors = new ArrayList<>();
    for (int cursor = 0; cursor < count; cursor++) {
      cursors.add(client.run(session, cursor % 2 == 0 ? SMALL : LONG));
      assertThat(numbers(client, cursors.get(cursor), FETCH_NEXT, 3)).containsExactly(0, 1, 2);
    }
    return cursors;
  }

  private static void assertAllRowsAreThere(ThriftClient client, List<TOperationHandle> cursors)
      throws TException {
    for (TOperationHandle cursor : cursors) {
      assertThat(numbers(client, cursor, FETCH_NEXT, 1000)).hasSize(997).isSorted().startsWith(3);
      assertThat(numbers(client, cursor, FETCH_FIRST, 2)).containsExactly(0, 1);
    }
  }

  private static List<Integer> numbers(
      ThriftClient client, TOperationHandle cursor, TFetchOrientation from, int rows)
      throws TException {
    return ThriftClient.strings(client.fetch(cursor, from, rows)).stream()
        .map(padded -> Integer.valueOf(padded.substring(0, padded.indexOf('.'))))
        .toList();
  }

  private int descriptors() {
    return new File("/proc/" + server.pid() + "/fd").list().length;
  }
}
