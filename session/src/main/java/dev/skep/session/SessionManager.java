package dev.skep.session;

import dev.skep.api.backend.Backend;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.session.operation.StatementRunner;
import dev.skep.session.operation.WorkQueue;
import dev.skep.session.settings.KnownSettings;
import dev.skep.session.settings.SettingsPolicy;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All sessions of a server. They are found by handle, never by connection. */
public final class SessionManager implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SessionManager.class);

  private final Settings serverSettings;
  private final Session.Services services;
  private final InitScript initScript;
  private final Map<UUID, Session> sessions = new ConcurrentHashMap<>();
  private final ScheduledExecutorService expiry =
      Executors.newSingleThreadScheduledExecutor(WorkQueue.threads("expiry"));

  @SuppressWarnings("FutureReturnValueIgnored")
  public SessionManager(Settings serverSettings, KnownSettings known, Backend backend) {
    this.serverSettings = serverSettings;
    this.services =
        new Session.Services(
            backend,
            new SettingsPolicy(known, serverSettings),
            new StatementRunner(backend, serverSettings),
            new ConcurrentHashMap<>());
    this.initScript = new InitScript(serverSettings.get(SessionSettings.INIT_FILE));
    long interval = serverSettings.get(SessionSettings.CHECK_INTERVAL).toMillis();
    if (interval > 0) {
      expiry.scheduleWithFixedDelay(this::expireIdle, interval, interval, TimeUnit.MILLISECONDS);
    }
  }

  /**
   * Opens a session. If a value or the database is refused, nothing is left open.
   *
   * @param assignments as {@code SET} takes them: {@code k}, {@code hiveconf:k}, {@code hivevar:k}
   * @param database null to stay where the init script ends
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public Session open(Client client, Map<String, String> assignments, @Nullable String database) {
    Session session = new Session(client, serverSettings, services);
    sessions.put(session.handle().id(), session);
    session.whenClosed().thenRun(() -> sessions.remove(session.handle().id()));
    try {
      initScript.runIn(session);
      session.configure(assignments);
      if (database != null) {
        session.use(database);
      }
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
    LOG.info("Opened session {} for {} at {}", session.handle(), client.user(), client.address());
    return session;
  }

  /** Finds a session. A wrong secret or another's name gets the same answer as a dead handle. */
  public Session session(Handle handle, @Nullable String caller) {
    Session session = sessions.get(handle.id());
    if (session == null || !session.handle().equals(handle) || !session.admits(caller)) {
      throw Session.invalid(handle);
    }
    session.touch();
    return session;
  }

  /** Finds an operation, with the checks of {@link #session}. */
  public OwnedOperation operation(Handle handle, @Nullable String caller) {
    OwnedOperation found = services.operations().get(handle.id());
    if (found == null
        || !found.operation().handle().equals(handle)
        || !found.session().admits(caller)) {
      throw new SkepException(ErrorCode.REFUSED, "Invalid OperationHandle: " + handle);
    }
    found.session().touch();
    found.operation().touch();
    return found;
  }

  public SettingsPolicy policy() {
    return services.policy();
  }

  private void expireIdle() {
    sessions.values().forEach(Session::expireIdle);
  }

  /** Closes every session, and waits a bounded time for their statements to stop. */
  @Override
  public void close() {
    expiry.shutdown();
    List<Session> open = List.copyOf(sessions.values());
    open.forEach(Session::close);
    CompletableFuture.allOf(
            open.stream().map(Session::whenClosed).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(
            null,
            serverSettings.get(SessionSettings.SHUTDOWN_TIMEOUT).toMillis(),
            TimeUnit.MILLISECONDS)
        .join();
  }
}
