package dev.skep.jdbc.rpc;

import dev.skep.jdbc.error.SqlErrors;
import dev.skep.jdbc.url.ConnectionUrl;
import dev.skep.jdbc.url.UrlParameter;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TColumnDesc;
import org.apache.hive.service.rpc.thrift.TExecuteStatementReq;
import org.apache.hive.service.rpc.thrift.TExecuteStatementResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TOperationHandle;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.hive.service.rpc.thrift.TStatus;

/** A session on a server. */
public final class RemoteSession {
  private static final String STATEMENT_MODE = "skep.statement.mode";
  private static final String DESCRIBE = "describe";

  private final SessionChannel channel;
  private final TSessionHandle handle;
  private final Map<String, String> serverSettings;

  private RemoteSession(SessionChannel channel, TOpenSessionResp opened) {
    this.channel = channel;
    handle = opened.getSessionHandle();
    serverSettings =
        opened.isSetConfiguration() ? opened.getConfiguration() : Collections.emptyMap();
  }

  static RemoteSession open(SessionChannel channel, ConnectionUrl url) throws SQLException {
    TOpenSessionReq request = new TOpenSessionReq(TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10);
    request.setConfiguration(url.sessionConfiguration());
    if (url.is(UrlParameter.AUTH, "noSasl")) {
      request.setUsername(url.user());
      request.setPassword(url.password());
    }
    try {
      int timeout = url.number(UrlParameter.SOCKET_TIMEOUT, 0);
      TOpenSessionResp opened =
          channel.call(client -> client.OpenSession(request), TOpenSessionResp::getStatus);
      if (opened.getServerProtocolVersion().getValue()
          < TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V6.getValue()) {
        throw SqlErrors.unsupported("servers older than Hive 0.13");
      }
      channel.setTimeoutMillis(timeout);
      return new RemoteSession(channel, opened);
    } catch (SQLException e) {
      channel.close();
      throw e;
    }
  }

  public SessionChannel channel() {
    return channel;
  }

  public TSessionHandle handle() {
    return handle;
  }

  /** One of the few settings that a server reports when a session opens. */
  public Optional<String> serverSetting(String key) {
    return Optional.ofNullable(serverSettings.get(key));
  }

  /** Starts a statement and does not wait for it. A timeout of zero is none. */
  public RemoteOperation execute(String sql, int timeoutSeconds) throws SQLException {
    return execute(new TExecuteStatementReq(handle, sql), timeoutSeconds);
  }

  /** Compiles a statement without running it. Only Skep can; from others the answer is empty. */
  public List<TColumnDesc> describe(String sql, int timeoutSeconds) throws SQLException {
    if (!serverSettings.getOrDefault(STATEMENT_MODE, "").contains(DESCRIBE)) {
      return Collections.emptyList();
    }
    TExecuteStatementReq request = new TExecuteStatementReq(handle, sql);
    request.putToConfOverlay(STATEMENT_MODE, DESCRIBE);
    RemoteOperation operation = execute(request, timeoutSeconds);
    try {
      operation.await();
      return operation.columns();
    } finally {
      operation.close();
    }
  }

  private RemoteOperation execute(TExecuteStatementReq request, int timeoutSeconds)
      throws SQLException {
    request.setRunAsync(true);
    request.setQueryTimeout(timeoutSeconds);
    return start(
        client -> client.ExecuteStatement(request),
        TExecuteStatementResp::getStatus,
        TExecuteStatementResp::getOperationHandle);
  }

  /** Sends a call whose reply names a new operation. */
  public <R> RemoteOperation start(
      RemoteCall<R> call, Function<R, TStatus> status, Function<R, TOperationHandle> operation)
      throws SQLException {
    return new RemoteOperation(channel, operation.apply(channel.call(call, status)));
  }

  /** The one value that a query gives. */
  public String queryText(String sql) throws SQLException {
    RemoteOperation operation = execute(sql, 0);
    try {
      operation.await();
      return operation.fetch(1).column(0).text(0);
    } finally {
      operation.close();
    }
  }

  public String info(TGetInfoType type) throws SQLException {
    return channel
        .call(client -> client.GetInfo(new TGetInfoReq(handle, type)), TGetInfoResp::getStatus)
        .getInfoValue()
        .getStringValue();
  }

  public void setClientInfo(Map<String, String> info) throws SQLException {
    TSetClientInfoReq request = new TSetClientInfoReq(handle);
    request.setConfiguration(info);
    channel.call(client -> client.SetClientInfo(request), TSetClientInfoResp::getStatus);
  }

  /** Whether the server still knows the session, and says so in time. Zero is no limit. */
  public boolean isAlive(int timeoutSeconds) {
    Future<String> answer = DriverThreads.submit(() -> info(TGetInfoType.CLI_DBMS_VER));
    try {
      answer.get(timeoutSeconds == 0 ? Long.MAX_VALUE : timeoutSeconds, TimeUnit.SECONDS);
      return true;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Ends the session and its operations. */
  public void close() {
    try {
      channel.callUrgently(
          client -> client.CloseSession(new TCloseSessionReq(handle)),
          TCloseSessionResp::getStatus);
    } catch (SQLException e) {
      // The session has expired or its server has gone, so it is closed already.
    } finally {
      channel.close();
    }
  }
}
