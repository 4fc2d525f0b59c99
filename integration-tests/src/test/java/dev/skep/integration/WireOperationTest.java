package dev.skep.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.Map;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What clients rely on while a statement runs. */
class WireOperationTest extends ThriftFixture {
  private final Gate gate = new Gate();

  @BeforeEach
  void defineGate() throws TException {
    client.run(session, Gate.DEFINITION);
  }

  @AfterEach
  void openGate() {
    gate.open();
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT 1, true",
    "SHOW DATABASES, true",
    "SET a, true",
    "SET a=1, false",
    "USE default, false",
    "DROP TABLE IF EXISTS none_such, false"
  })
  void hasResultSetIsRightOnTheHandleAndTheStatus(String sql, boolean expected) throws TException {
    TOperationHandle operation = client.start(session, sql);
    assertThat(operation.isHasResultSet()).isEqualTo(expected);
    TGetOperationStatusResp status = client.awaitEnd(operation);
    assertThat(status.getOperationState()).isEqualTo(TOperationState.FINISHED_STATE);
    assertThat(status.isSetHasResultSet()).isTrue();
    assertThat(status.isHasResultSet()).isEqualTo(expected);
  }

  @Test
  void aFetchWaitsForTheStatementRatherThanSendAnEmptyPage() throws TException {
    TOperationHandle operation =
        client.start(session, "SELECT cast(" + gate.whileRunning() + " AS string)");
    client.send_FetchResults(new TFetchResultsReq(operation, TFetchOrientation.FETCH_NEXT, 10));
    gate.awaitArrival();
    gate.open();
    assertThat(ThriftClient.strings(client.recv_FetchResults())).containsExactly("1");
  }

  @Test
  void aJobReportsItsStagesAndAnInsertItsRows() throws TException {
    client.run(session, "CREATE TEMPORARY TABLE counted (n STRING)");
    TGetOperationStatusReq poll =
        new TGetOperationStatusReq(
            client.start(
                session,
                "INSERT INTO counted SELECT n FROM ("
                    + numbers(3)
                    + ") t WHERE "
                    + gate.whileRunning()
                    + " = 1"));
    poll.setGetProgressUpdate(true);
    gate.awaitArrival();

    TProgressUpdateResp progress =
        await()
            .until(
                () -> client.GetOperationStatus(poll).getProgressUpdateResponse(),
                bar -> bar.getRowsSize() > 0);
    assertThat(progress.getStatus()).isEqualTo(TJobExecutionStatus.IN_PROGRESS);
    assertThat(progress.getProgressedPercentage()).isLessThan(1);
    assertThat(progress.getRows())
        .allSatisfy(row -> assertThat(row).hasSameSizeAs(progress.getHeaderNames()));

    gate.open();
    assertThat(client.awaitEnd(poll.getOperationHandle()).getNumModifiedRows()).isEqualTo(3);
    assertThat(
            client.GetOperationStatus(poll).getProgressUpdateResponse().getProgressedPercentage())
        .isEqualTo(1);
    assertThat(client.GetOperationStatus(poll).getProgressUpdateResponse().getStatus())
        .as("the finished bar is drawn once")
        .isEqualTo(TJobExecutionStatus.NOT_AVAILABLE);
  }

  @Test
  void cancelAndStatusCanBeRepeated() throws TException {
    TOperationHandle running = client.start(session, "SELECT " + gate.whileRunning());
    TOperationHandle finished = client.run(session, "SET a");
    gate.awaitArrival();
    assertThat(client.status(running).getOperationState()).isEqualTo(TOperationState.RUNNING_STATE);
    for (int attempt = 0; attempt < 2; attempt++) {
      client.cancel(running);
      client.cancel(finished);
      assertThat(client.status(running).getOperationState())
          .isEqualTo(TOperationState.CANCELED_STATE);
      assertThat(client.status(finished).getOperationState())
          .isEqualTo(TOperationState.FINISHED_STATE);
    }
    assertThat(
            client.FetchResults(new TFetchResultsReq(running, TFetchOrientation.FETCH_NEXT, 1))
                .getStatus()
                .getErrorMessage())
        .contains("cancelled");
  }

  @Test
  void theShorterTimeoutWins() throws TException {
    TExecuteStatementReq byRequest =
        ThriftClient.asynchronous(session, "SELECT " + gate.whileRunning());
    byRequest.setQueryTimeout(3);
    byRequest.setConfOverlay(Map.of("hive.query.timeout.seconds", "1h"));
    TGetOperationStatusResp status = client.awaitEnd(client.execute(byRequest));
    assertThat(status.getOperationState()).isEqualTo(TOperationState.TIMEDOUT_STATE);
    assertThat(status.getErrorMessage()).isEqualTo("Query timed out after 3 seconds");
  }

  @Test
  void aTimeoutEndsAStalledCompile() throws TException {
    client.run(session, "SET hive.query.timeout.seconds=1");
    assertThat(
            client.ExecuteStatement(
                    ThriftClient.asynchronous(session, "SELECT " + gate.whileCompiling()))
                .getStatus()
                .getErrorMessage())
        .contains("timed out");
  }

  @Test
  void compileErrorsComeInTheReplyWithHivesCodes() throws TException {
    TStatus status =
        client.ExecuteStatement(ThriftClient.asynchronous(session, "DESCRIBE no_such_table"))
            .getStatus();
    assertThat(status.getErrorMessage())
        .startsWith("Error while compiling statement: FAILED: SemanticException")
        .contains("Table not found no_such_table");
    assertThat(status.getErrorCode()).isEqualTo(10001);
    assertThat(status.getSqlState()).isEqualTo("42S02");
  }

  @Test
  void runErrorsComeInTheReplyOnlyWhenItWaits() throws TException {
    String failing = "SELECT assert_true(rand() > 2)";
    assertThat(
            client.ExecuteStatement(new TExecuteStatementReq(session, failing))
                .getStatus()
                .getErrorMessage())
        .startsWith("Error while processing statement");
    TGetOperationStatusResp status = client.awaitEnd(client.start(session, failing));
    ThriftClient.requireSuccess(status.getStatus());
    assertThat(status.getOperationState()).isEqualTo(TOperationState.ERROR_STATE);
    assertThat(status.getErrorMessage()).startsWith("Error while processing statement");
  }

  @Test
  void anOverlayHoldsForOneStatementAndObeysThePolicy() throws TException {
    TExecuteStatementReq request = new TExecuteStatementReq(session, "SELECT '${hiveconf:day}'");
    request.setConfOverlay(Map.of("day", "monday"));
    assertThat(client.strings(client.execute(request))).containsExactly("monday");
    assertThat(client.strings(client.run(session, "SET day"))).containsExactly("day is undefined");
    request.setConfOverlay(Map.of("skep.data.dir", "/elsewhere"));
    assertThat(client.ExecuteStatement(request).getStatus().getErrorMessage())
        .contains("Cannot modify skep.data.dir");
  }

  @Test
  void aChangeMadeWhileAStatementRunsIsNotLost() throws TException {
    TOperationHandle slow =
        client.start(
            session,
            "CREATE TEMPORARY TABLE late AS SELECT cast("
                + gate.whileRunning()
                + " AS string) AS n");
    gate.awaitArrival();
    client.run(session, "SET hivevar:table=late");
    gate.open();
    client.awaitEnd(slow);
    assertThat(client.strings(client.run(session, "SELECT n FROM ${table}"))).containsExactly("1");
  }

  @Test
  void aStalledCompileHoldsUpNoOtherSession() throws TException {
    client.send_ExecuteStatement(
        new TExecuteStatementReq(session, "SELECT " + gate.whileCompiling()));
    gate.awaitArrival();
    try (Sql other = server.connect()) {
      other.execute(Gate.DEFINITION);
      assertThat(other.value("SELECT count(*) FROM (" + numbers(5) + ") t")).isEqualTo("5");
    }
    gate.open();
    ThriftClient.requireSuccess(client.recv_ExecuteStatement().getStatus());
  }
}
