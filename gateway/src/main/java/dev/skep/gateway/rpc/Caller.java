package dev.skep.gateway.rpc;

import dev.skep.session.Session;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The other end of a connection, as its transport knows it. */
public final class Caller {
  private final @Nullable String user;
  private final String address;
  private final Set<Session> opened = ConcurrentHashMap.newKeySet();
  private volatile boolean disconnected;

  /** The user is null if the transport carries no name. */
  public Caller(@Nullable String user, String address) {
    this.user = user;
    this.address = address;
  }

  @Nullable String user() {
    return user;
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
        session.close();
      }
    }
  }
}
