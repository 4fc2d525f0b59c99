package dev.skep.gateway.rpc;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.session.OwnedOperation;
import dev.skep.session.Session;
import dev.skep.session.operation.FetchFrom;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.OperationState;
import dev.skep.session.operation.OperationStatus;
import dev.skep.session.operation.Page;
import dev.skep.session.operation.Stopper;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetQueryIdResp;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TOperationType;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;

/** The calls that start a statement, follow it and read its result. */
final class OperationCalls {
  private static final short FETCH_LOG = 1;
  private static final Duration POLL_STEP = Duration.ofMillis(500);
  private static final Duration AGE_PER_POLL_STEP = Duration.ofSeconds(10);

  private final Handles handles;

  OperationCalls(Handles handles) {
    this.handles = handles;
  }

  CompletableFuture<Reply> execute(TExecuteStatementReq request, Caller caller) {
    Session session = handles.session(request.getSessionHandle(), caller);
    Duration timeout = Duration.ofSeconds(Math.min(request.getQueryTimeout(), Integer.MAX_VALUE));
    return session
        .execute(
            request.getStatement(), requireNonNullElse(request.getConfOverlay(), Map.of()), timeout)
        .thenCompose(
            operation ->
                request.isRunAsync()
                    ? CompletableFuture.completedFuture(operation)
                    : awaitFinish(session, operation))
        .thenApply(
            operation -> {
              TExecuteStatementResp reply = new TExecuteStatementResp(Statuses.success());
              reply.setOperationHandle(Handles.of(operation, TOperationType.EXECUTE_STATEMENT));
              return reply::write;
            });
  }

  /** Waits for the end. A failed operation is closed here, since its client gets no handle. */
  private static CompletableFuture<Operation> awaitFinish(Session session, Operation operation) {
    return operation
        .whenFinished()
        .whenComplete(
            (finished, failure) -> {
              operation.markOutcomeTold();
              if (failure != null) {
                session.close(operation);
              }
            });
  }

  CompletableFuture<Reply> status(TGetOperationStatusReq request, Caller caller) {
    OwnedOperation found = handles.operation(request.getOperationHandle(), caller);
    Operation operation = found.operation();
    Settings settings = found.session().state().settings();
    boolean showsProgress =
        request.isGetProgressUpdate() && settings.get(ProtocolSettings.PROGRESS_BAR);
    OperationStatus before = operation.status();
    return operation
        .poll(
            now -> now.hasResult() || (showsProgress && !now.stages().equals(before.stages())),
            pollTime(before, settings))
        .thenApply(
            status -> {
              TGetOperationStatusResp reply = describe(status);
              reply.setHasResultSet(operation.hasResultSet());
              if (status.isAnswered()) {
                operation.markOutcomeTold();
              }
              if (request.isGetProgressUpdate()) {
                // Older drivers poll before each fetch, and Beeline would draw the bar over the
                // rows.
                boolean drawn = showsProgress && (!status.isAnswered() || operation.markEndShown());
                reply.setProgressUpdateResponse(
                    ProgressBar.of(drawn ? status.stages() : List.of(), status));
              }
              return reply::write;
            });
  }

  /**
   * Returns how long a status call may wait. JDBC sends one call at a time, so a cancel or a log
   * fetch queues behind a poll. Polls are therefore short while a statement is young.
   */
  private static Duration pollTime(OperationStatus status, Settings settings) {
    long steps = 1 + Duration.between(status.started(), Instant.now()).dividedBy(AGE_PER_POLL_STEP);
    return Collections.min(
        List.of(POLL_STEP.multipliedBy(steps), settings.get(ProtocolSettings.LONG_POLL)));
  }

  private static TGetOperationStatusResp describe(OperationStatus status) {
    TGetOperationStatusResp reply = new TGetOperationStatusResp(Statuses.success());
    // A client fetches only from a finished statement. As in Hive, a failure after the first rows
    // is the answer to a fetch.
    boolean fetchable =
        status.hasResult() && (!status.isDone() || status.state() == OperationState.FAILED);
    OperationState told = fetchable ? OperationState.FINISHED : status.state();
    // RUNNING is the only state that every client waits on.
    reply.setOperationState(
        switch (told) {
          case COMPILING, QUEUED, RUNNING -> TOperationState.RUNNING_STATE;
          case FINISHED -> TOperationState.FINISHED_STATE;
          case FAILED -> TOperationState.ERROR_STATE;
          case CANCELLED -> TOperationState.CANCELED_STATE;
          case TIMED_OUT -> TOperationState.TIMEDOUT_STATE;
        });
    reply.setOperationStarted(status.started().toEpochMilli());
    Optional.ofNullable(status.ended())
        .ifPresent(ended -> reply.setOperationCompleted(ended.toEpochMilli()));
    status.modifiedRows().ifPresent(reply::setNumModifiedRows);
    SkepException error = status.error();
    if (told == OperationState.CANCELLED) {
      // JDBC puts "Query was cancelled." before this, and programs expect no more of their own
      // cancel.
      status
          .stopper()
          .filter(stopper -> !stopper.equals(Stopper.CLIENT))
          .ifPresent(stopper -> reply.setErrorMessage("Cancelled by " + stopper.name() + "."));
    } else if (error != null && !fetchable) {
      reply.setErrorMessage(error.getMessage());
      reply.setSqlState(error.code().sqlState());
      reply.setErrorCode(error.code().vendorCode());
    }
    return reply;
  }

  CompletableFuture<Reply> fetch(TFetchResultsReq request, Caller caller) {
    OwnedOperation found = handles.operation(request.getOperationHandle(), caller);
    FetchFrom from =
        switch (request.getOrientation()) {
          case FETCH_NEXT -> FetchFrom.CURRENT_POSITION;
          case FETCH_FIRST -> FetchFrom.START;
          default ->
              throw SkepException.notSupported("the fetch orientation " + request.getOrientation());
        };
    int maxRows =
        request.getMaxRows() <= 0
            ? Integer.MAX_VALUE
            : (int) Math.min(request.getMaxRows(), Integer.MAX_VALUE);
    CompletableFuture<Page> page =
        request.getFetchType() == FETCH_LOG
            ? CompletableFuture.completedFuture(found.operation().log().fetch(from, maxRows))
            : found.operation().fetch(from, maxRows);
    boolean byColumn =
        found.session().client().protocolVersion()
            >= TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6.getValue();
    return page.thenApply(byColumn ? ColumnarReply::new : RowReply::new);
  }

  CompletableFuture<Reply> schema(TGetResultSetMetadataReq request, Caller caller) {
    return handles
        .operation(request.getOperationHandle(), caller)
        .operation()
        .columns()
        .thenApply(
            columns -> {
              TGetResultSetMetadataResp reply = new TGetResultSetMetadataResp(Statuses.success());
              reply.setSchema(Schemas.of(columns));
              return reply::write;
            });
  }

  TCancelOperationResp cancel(TCancelOperationReq request, Caller caller) {
    handles.operation(request.getOperationHandle(), caller).operation().cancel();
    return new TCancelOperationResp(Statuses.success());
  }

  TCloseOperationResp close(TCloseOperationReq request, Caller caller) {
    OwnedOperation found = handles.operation(request.getOperationHandle(), caller);
    found.session().close(found.operation());
    return new TCloseOperationResp(Statuses.success());
  }

  TGetQueryIdResp queryId(TGetQueryIdReq request, Caller caller) {
    return new TGetQueryIdResp(
        handles.operation(request.getOperationHandle(), caller).operation().queryId());
  }
}
