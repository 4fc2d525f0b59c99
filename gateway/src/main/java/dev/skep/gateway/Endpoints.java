package dev.skep.gateway;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.gateway.auth.AuthenticationMode;
import dev.skep.gateway.auth.Authenticator;
import dev.skep.gateway.auth.Credential;
import dev.skep.gateway.auth.ServicePrincipal;
import dev.skep.gateway.binary.BinaryEndpoint;
import dev.skep.gateway.binary.EndpointSettings;
import dev.skep.gateway.binary.ListenAddress;
import dev.skep.gateway.http.HttpPort;
import dev.skep.gateway.http.HttpSettings;
import dev.skep.gateway.http.LoginHandler;
import dev.skep.gateway.http.ThriftHandler;
import dev.skep.gateway.rpc.RpcProcessor;
import dev.skep.gateway.tls.Tls;
import dev.skep.gateway.tls.TlsSettings;
import dev.skep.session.SessionManager;
import dev.skep.session.operation.WorkQueue;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Thrift ports that {@code hive.server2.transport.mode} asks for. They are bound at once, and
 * answer from {@link #serve} on.
 */
public final class Endpoints implements AutoCloseable {
  private final Settings server;
  private final Authenticator authenticator;
  private @Nullable BinaryEndpoint binary;
  private @Nullable HttpPort http;

  private Endpoints(Settings server, Authenticator authenticator) {
    this.server = server;
    this.authenticator = authenticator;
  }

  public static Endpoints bind(Settings server, Authenticator authenticator) {
    String mode = server.get(EndpointSettings.TRANSPORT);
    if (authenticator.uses(AuthenticationMode.JWT)
        && !mode.equals("http")
        && (mode.equals("binary") || authenticator.saslMechanisms().isEmpty())) {
      throw new SkepException(
          ErrorCode.INVALID_SETTING,
          "JWT authentication works only over HTTP; set %s=http"
              .formatted(EndpointSettings.TRANSPORT.key()));
    }
    Endpoints endpoints = new Endpoints(server, authenticator);
    try {
      if (!mode.equals("http")) {
        endpoints.binary = BinaryEndpoint.bind(server, authenticator);
      }
      if (!mode.equals("binary")) {
        endpoints.http =
            HttpPort.bind(
                "http",
                ListenAddress.of(server, EndpointSettings.HOST, HttpSettings.PORT),
                Tls.forHttp(server),
                server);
      }
      return endpoints;
    } catch (RuntimeException e) {
      endpoints.close();
      throw e;
    }
  }

  public void serve(SessionManager sessions) {
    RpcProcessor processor = new RpcProcessor(sessions, server, authenticator);
    // Each connection has at most one request here, which bounds the queue.
    WorkQueue workers =
        new WorkQueue("rpc", server.get(EndpointSettings.WORKER_THREADS), Integer.MAX_VALUE);
    if (binary != null) {
      binary.serve(processor, workers);
    }
    if (http != null) {
      http.serve(
          new LoginHandler(authenticator, server, new ThriftHandler(processor, workers, server)));
    }
  }

  public Optional<InetSocketAddress> binaryAddress() {
    return Optional.ofNullable(binary).map(BinaryEndpoint::address);
  }

  public Optional<InetSocketAddress> httpAddress() {
    return Optional.ofNullable(http).map(HttpPort::address);
  }

  /** A URL for each port, the binary one first. */
  public List<String> jdbcUrls() {
    return urls(NetUtil::toSocketAddressString).map(urls -> urls.get(0)).toList();
  }

  /**
   * A URL for each port and each way to log in there.
   *
   * @param reachedAs the name that takes the place of a wildcard address
   */
  public List<String> urlsForClients(String reachedAs) {
    return urls(address ->
            NetUtil.toSocketAddressString(
                address.getAddress().isAnyLocalAddress()
                    ? reachedAs
                    : server.get(EndpointSettings.HOST),
                address.getPort()))
        .flatMap(List::stream)
        .toList();
  }

  private Stream<List<String>> urls(Function<InetSocketAddress, String> authority) {
    String overHttp = ";transportMode=http;httpPath=" + server.get(HttpSettings.PATH);
    List<String> httpLogins = new ArrayList<>(logins());
    if (authenticator.uses(AuthenticationMode.JWT)) {
      httpLogins.add(";auth=jwt");
    }
    return Stream.concat(
        binaryAddress().map(address -> urls(authority.apply(address), "", logins())).stream(),
        httpAddress()
            .map(address -> urls(authority.apply(address), overHttp, httpLogins))
            .stream());
  }

  /** Stops accepting connections, and leaves the existing ones open. */
  public void stopAccepting() {
    Optional.ofNullable(binary).ifPresent(BinaryEndpoint::stopAccepting);
    Optional.ofNullable(http).ifPresent(HttpPort::stopAccepting);
  }

  @Override
  public void close() {
    Optional.ofNullable(binary).ifPresent(BinaryEndpoint::close);
    Optional.ofNullable(http).ifPresent(HttpPort::close);
  }

  private List<String> urls(String authority, String transport, List<String> logins) {
    String tls = server.get(TlsSettings.ENABLED) ? ";ssl=true" : "";
    return logins.stream()
        .map(login -> transport + tls + login)
        .map(
            parameters ->
                "jdbc:hive2://" + authority + (parameters.isEmpty() ? "" : "/default" + parameters))
        .toList();
  }

  /** The parameters for each login that both transports take. */
  private List<String> logins() {
    if (authenticator.uses(AuthenticationMode.NOSASL)) {
      return List.of(";auth=noSasl");
    }
    List<String> logins = new ArrayList<>();
    if (authenticator.accepts(Credential.Kind.PASSWORD)) {
      logins.add("");
    }
    if (authenticator.uses(AuthenticationMode.KERBEROS)) {
      logins.add(";principal=" + ServicePrincipal.of(server).orElseThrow().name());
    }
    return logins;
  }
}
