package dev.skep.gateway.rpc;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.identity.ProxyRules;
import dev.skep.session.Client;
import dev.skep.session.Session;
import dev.skep.session.SessionManager;
import dev.skep.session.operation.StatementMode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TCloseSessionReq;
import org.apache.hive.service.rpc.thrift.TCloseSessionResp;
import org.apache.hive.service.rpc.thrift.TGetInfoReq;
import org.apache.hive.service.rpc.thrift.TGetInfoResp;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSetClientInfoReq;
import org.apache.hive.service.rpc.thrift.TSetClientInfoResp;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The calls that open, describe and close a session. */
final class SessionCalls {
  /** Hive's JDBC driver refuses V11, although the protocol defines it. */
  static final TProtocolVersion NEWEST_PROTOCOL = TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10;

  private static final Logger LOG = LoggerFactory.getLogger(SessionCalls.class);
  private static final String PROXY_USER = "hive.server2.proxy.user";

  /** JDBC drivers read these from the reply to OpenSession. */
  private static final List<String> ANNOUNCED_KEYS =
      List.of(ProtocolSettings.FETCH_SIZE.key(), "hive.default.nulls.last");

  private final SessionManager sessions;
  private final Handles handles;
  private final Settings server;
  private final ProxyRules proxyRules;

  SessionCalls(SessionManager sessions, Handles handles, Settings server) {
    this.sessions = sessions;
    this.handles = handles;
    this.server = server;
    this.proxyRules = new ProxyRules(server);
  }

  /**
   * Creates a request that skips validation. Thrift reads a protocol version newer than its own as
   * missing, and would refuse that client.
   */
  static TOpenSessionReq newOpenRequest() {
    return new TOpenSessionReq() {
      @Override
      public void validate() {}
    };
  }

  /** Creates a request that accepts an unknown type of information, which ODBC drivers send. */
  static TGetInfoReq newInfoRequest() {
    return new TGetInfoReq() {
      @Override
      public void validate() throws TException {
        new TGetInfoReq(getSessionHandle(), TGetInfoType.CLI_DBMS_NAME).validate();
      }
    };
  }

  TOpenSessionResp open(TOpenSessionReq request, Caller caller) {
    TProtocolVersion version =
        Collections.min(
            List.of(
                requireNonNullElse(request.getClient_protocol(), NEWEST_PROTOCOL),
                NEWEST_PROTOCOL));
    Map<String, String> assignments = new TreeMap<>();
    if (request.isSetConfiguration()) {
      request
          .getConfiguration()
          .forEach(
              (key, value) -> assignments.put(key.replaceFirst("^(set:)?(hiveconf:)?", ""), value));
    }
    String database = assignments.remove("use:database");
    String askedFor = assignments.remove(PROXY_USER);
    // The doAs parameter comes from a proxy, so the proxy's own user must not override it.
    String proxy = caller.proxyUser() != null ? caller.proxyUser() : askedFor;
    String user = userName(proxy, caller, request.getUsername());

    Session session;
    try {
      session =
          sessions.open(
              new Client(caller.user(), user, caller.address(), version.getValue()),
              assignments,
              database == null || database.isBlank() ? null : database);
    } catch (SkepException e) {
      throw new SkepException(e.code(), "Failed to open new session: " + e.getMessage(), e);
    }
    caller.adopt(session);

    TOpenSessionResp reply = new TOpenSessionResp(Statuses.success(), version);
    reply.setSessionHandle(Handles.of(session));
    reply.putToConfiguration(StatementMode.KEY, StatementMode.OFFERED);
    for (String key : ANNOUNCED_KEYS) {
      session
          .policy()
          .value(session.state().settings(), key)
          .ifPresent(value -> reply.putToConfiguration(key, value));
    }
    return reply;
  }

  private String userName(@Nullable String proxy, Caller caller, @Nullable String fromRequest) {
    String user =
        Stream.of(caller.user(), fromRequest)
            .filter(name -> name != null && !name.isBlank())
            .findFirst()
            .orElse("anonymous");
    if (proxy != null && !server.get(ProtocolSettings.ALLOW_PROXY_USER)) {
      throw new SkepException(ErrorCode.REFUSED, "Proxy user substitution is not allowed");
    }
    if (proxy == null || proxy.isBlank()) {
      return user;
    }
    proxyRules.authorize(user, proxy, caller.address());
    return proxy;
  }

  TCloseSessionResp close(TCloseSessionReq request, Caller caller) {
    handles.session(request.getSessionHandle(), caller).close();
    return new TCloseSessionResp(Statuses.success());
  }

  TGetInfoResp info(TGetInfoReq request, Caller caller) {
    Session session = handles.session(request.getSessionHandle(), caller);
    return new TGetInfoResp(
        Statuses.success(), ServerInfo.value(request.getInfoType(), session.state()));
  }

  /** Logs the client's description of itself, beside its session's id. */
  TSetClientInfoResp setClientInfo(TSetClientInfoReq request, Caller caller) {
    Session session = handles.session(request.getSessionHandle(), caller);
    LOG.info("Session {} belongs to {}", session.handle(), request.getConfiguration());
    return new TSetClientInfoResp(Statuses.success());
  }
}
