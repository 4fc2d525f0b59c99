package dev.skep.jdbc.rpc;

import dev.skep.jdbc.column.FetchReplyReader;
import dev.skep.jdbc.column.WireBatch;
import dev.skep.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCancelOperationReq;
import org.apache.hive.service.rpc.thrift.TCancelOperationResp;
import org.apache.hive.service.rpc.thrift.TCloseOperationReq;
import org.apache.hive.service.rpc.thrift.TCloseOperationResp;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TFetchOrientation;
import org.apache.hive.service.rpc.thrift.TFetchResultsReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusReq;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetQueryIdReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataReq;
import org.apache.hive.service.rpc.thrift.TGetResultSetMetadataResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TOperationState;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.hive.service.rpc.thrift.TTableSchema;

/** A statement or a metadata request on a server. Any thread may cancel or close it. */
public final class RemoteOperation {
  private static final short LOG = 1;
  private static final int LOG_LINES_PER_FETCH = 1000;

  private final SessionChannel channel;
  private final TOperationHandle handle;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean cancelled;

  RemoteOperation(SessionChannel channel, TOperationHandle handle) {
    this.channel = channel;
    this.handle = handle;
  }

  /** Waits for the operation to succeed, and returns its last status. */
  public TGetOperationStatusResp await() throws SQLException {
    return await(new TGetOperationStatusReq(handle), status -> {});
  }

  /** As {@link #await()}, but asks for progress and shows every status to the watcher. */
  public TGetOperationStatusResp watch(Watcher watcher) throws SQLException {
    TGetOperationStatusReq request = new TGetOperationStatusReq(handle);
    request.setGetProgressUpdate(true);
    return await(request, watcher);
  }

  /** The server holds each poll until something changes, so the loop needs no pause. */
  private TGetOperationStatusResp await(TGetOperationStatusReq request, Watcher watcher)
      throws SQLException {
    while (true) {
      if (Thread.currentThread().isInterrupted()) {
        cancel();
      }
      TGetOperationStatusResp status =
          call(client -> client.GetOperationStatus(request), TGetOperationStatusResp::getStatus);
      watcher.see(status);
      if (hasSucceeded(status)) {
        return status;
      }
    }
  }

  private boolean hasSucceeded(TGetOperationStatusResp status) throws SQLException {
    TOperationState state = status.getOperationState();
    if (state == TOperationState.CANCELED_STATE || state == TOperationState.CLOSED_STATE) {
      throw status.isSetErrorMessage()
          ? SqlErrors.cancelled(status.getErrorMessage())
          : SqlErrors.cancelled();
    }
    if (state == TOperationState.TIMEDOUT_STATE) {
      throw new SQLTimeoutException("Query timed out", "HYT00");
    }
    if (state == TOperationState.ERROR_STATE || state == TOperationState.UKNOWN_STATE) {
      throw new SQLException(status.getErrorMessage(), status.getSqlState(), status.getErrorCode());
    }
    return state == TOperationState.FINISHED_STATE;
  }

  /** Whether there are rows. Some servers say so on the handle, and some only in the status. */
  public boolean hasResultSet(TGetOperationStatusResp status) {
    return handle.isHasResultSet() || status.isHasResultSet();
  }

  public List<TColumnDesc> columns() throws SQLException {
    TTableSchema schema =
        call(
                client -> client.GetResultSetMetadata(new TGetResultSetMetadataReq(handle)),
                TGetResultSetMetadataResp::getStatus)
            .getSchema();
    return schema == null ? Collections.emptyList() : schema.getColumns();
  }

  public WireBatch fetch(int rows) throws SQLException {
    if (cancelled) {
      throw SqlErrors.cancelled();
    }
    return fetch(new TFetchResultsReq(handle, TFetchOrientation.FETCH_NEXT, rows));
  }

  /** The lines that the log has gained since the last call. */
  public List<String> newLogLines() throws SQLException {
    TFetchResultsReq request =
        new TFetchResultsReq(handle, TFetchOrientation.FETCH_NEXT, LOG_LINES_PER_FETCH);
    request.setFetchType(LOG);
    List<String> lines = new ArrayList<>();
    WireBatch batch;
    do {
      batch = fetch(request);
      for (int row = 0; row < batch.rows(); row++) {
        lines.add(batch.column(0).text(row));
      }
    } while (batch.rows() == LOG_LINES_PER_FETCH);
    return lines;
  }

  public String queryId() throws SQLException {
    return call(
            client -> client.GetQueryId(new TGetQueryIdReq(handle)),
            reply -> new TStatus(TStatusCode.SUCCESS_STATUS))
        .getQueryId();
  }

  public void cancel() throws SQLException {
    if (!cancelled && !closed.get()) {
      cancelled = true;
      channel.callUrgently(
          client -> client.CancelOperation(new TCancelOperationReq(handle)),
          TCancelOperationResp::getStatus);
    }
  }

  public boolean isClosed() {
    return closed.get() || channel.isClosed();
  }

  public void close() {
    if (closed.compareAndSet(false, true)) {
      try {
        channel.callUrgently(
            client -> client.CloseOperation(new TCloseOperationReq(handle)),
            TCloseOperationResp::getStatus);
      } catch (SQLException e) {
        // The operation has expired, or has ended with its session.
      }
    }
  }

  private WireBatch fetch(TFetchResultsReq request) throws SQLException {
    return call(client -> client.fetch(request), FetchReplyReader::status).batch();
  }

  /** Sends a call. If another thread has ended the operation, any error is reported as a cancel. */
  private <R> R call(RemoteCall<R> call, Function<R, TStatus> status) throws SQLException {
    try {
      return channel.call(call, status);
    } catch (SQLException e) {
      if (cancelled || closed.get()) {
        SQLException cancellation = SqlErrors.cancelled();
        cancellation.initCause(e);
        throw cancellation;
      }
      throw e;
    }
  }

  /** Follows a running operation. */
  public interface Watcher {
    void see(TGetOperationStatusResp status) throws SQLException;
  }
}
