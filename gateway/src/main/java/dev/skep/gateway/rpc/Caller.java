package dev.skep.gateway.rpc;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.runtime.Requester;
import dev.skep.gateway.auth.Login;
import dev.skep.session.Session;
import dev.skep.session.operation.Stopper;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The other end of a connection or an HTTP request, as its transport knows it. */
public final class Caller {
  private final Login login;
  private final @Nullable String proxyUser;
  private final String address;
  private final Set<Session> opened = ConcurrentHashMap.newKeySet();
  private volatile boolean disconnected;

  /** The proxy user is the one that an HTTP request names with {@code ?doAs=}. */
  public Caller(Login login, String address, @Nullable String proxyUser) {
    this.login = login;
    this.address = address;
    this.proxyUser = proxyUser;
  }

  /** Null if the transport carries no name. */
  @Nullable String user() {
    return login.user();
  }

  /** A request is queued before it is read, so its connection stands in for its session. */
  public Requester requester() {
    String name = requireNonNullElse(proxyUser, requireNonNullElse(user(), address));
    return new Requester(name, Integer.toHexString(System.identityHashCode(this)));
  }

  Login.Proof proof() {
    return login.proof();
  }

  @Nullable String proxyUser() {
    return proxyUser;
  }

  String address() {
    return address;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void adopt(Session session) {
    opened.add(session);
    session.whenClosed().thenRun(() -> opened.remove(session));
    if (disconnected) {
      disconnect();
    }
  }

  /** Closes the sessions that were opened here and are not meant to outlive the connection. */
  public void disconnect() {
    disconnected = true;
    for (Session session : opened) {
      if (session.state().settings().get(ProtocolSettings.CLOSE_ON_DISCONNECT)) {
        session.close(Stopper.DISCONNECT);
      }
    }
  }
}
