package dev.skep.session;

import dev.skep.api.backend.Tenant;
import dev.skep.api.backend.Tenants;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Hooks;
import dev.skep.api.launch.Threads;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.TenantSettings;
import dev.skep.session.activity.StatementHistory;
import dev.skep.session.operation.Handle;
import dev.skep.session.operation.OpenResults;
import dev.skep.session.operation.StatementRunner;
import dev.skep.session.operation.Stopper;
import dev.skep.session.settings.KnownSettings;
import dev.skep.session.settings.SettingsPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All sessions of a server. They are found by handle, never by connection. */
public final class SessionManager implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SessionManager.class);

  private static final long DRAIN_POLL_MILLIS = 50;

  /** How long a draining server waits for clients with all their rows to close their sessions. */
  private static final Duration CLOSE_GRACE = Duration.ofSeconds(2);

  private final Settings serverSettings;
  private final KnownSettings known;
  private final Tenants tenants;
  private final StatementHistory history;
  private final OpenResults results;
  private final Hooks hooks = Hooks.installed();
  private final Map<String, Session.Services> servicesByTenant = new ConcurrentHashMap<>();
  private final Map<UUID, OwnedOperation> operations = new ConcurrentHashMap<>();
  private final ClosedHandles closedHandles = new ClosedHandles();
  private final ConnectionCounts slots = new ConnectionCounts();
  private volatile boolean draining;
  private final Map<UUID, Session> sessions = new ConcurrentHashMap<>();
  private final ScheduledExecutorService expiry =
      Executors.newSingleThreadScheduledExecutor(Threads.named("expiry"));

  @SuppressWarnings("FutureReturnValueIgnored")
  public SessionManager(Settings serverSettings, KnownSettings known, Tenants tenants) {
    this.serverSettings = serverSettings;
    this.known = known;
    this.tenants = tenants;
    this.results = new OpenResults(serverSettings);
    this.history = new StatementHistory(serverSettings);
    long interval = serverSettings.get(SessionSettings.CHECK_INTERVAL).toMillis();
    if (interval > 0) {
      Threads.repeat(expiry, Duration.ofMillis(interval), this::expireIdle);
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
    refuseIfDraining();
    Tenant tenant =
        tenants.of(
            client.user(), assignments.getOrDefault(TenantSettings.TENANT.key(), "").strip());
    Session session = new Session(client, servicesOf(tenant));
    sessions.put(session.handle().id(), session);
    session.whenClosed().thenRun(() -> sessions.remove(session.handle().id()));
    try {

      Map<String, String> settings = new LinkedHashMap<>(assignments);
      settings.remove(TenantSettings.TENANT.key());
      session.configure(settings, hooks);
      if (database != null) {
        session.use(database);
      }
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
    LOG.info("Opened session {} for {} at {}", session.handle(), client.user(), client.address());
    return session;
  }

  /** Each tenant has a queue of its own, so that none can hold up another's statements. */
  private Session.Services servicesOf(Tenant tenant) {
    return servicesByTenant.compute(
        tenant.name(),
        (name, old) ->
            old != null && old.tenant.equals(tenant)
                ? old
                : new Session.Services(
                    tenant,
                    new SettingsPolicy(known, tenant.settings()),
                    new StatementRunner(tenant.backend(), results, tenant.settings()),
                    history,
                    operations,
                    closedHandles,
                    slots,
                    this::refuseIfDraining));
  }

  /** Every session that has not finished closing. */
  public List<Session> all() {
    return List.copyOf(sessions.values());
  }

  public StatementHistory history() {
    return history;
  }

  private void refuseIfDraining() {
    if (draining) {
      throw new SkepException(
          ErrorCode.REFUSED, "The server is stopping, and takes no new sessions or statements");
    }
  }

  /** Finds a session. A wrong secret or a wrong user gets the same error as an unknown handle. */
  public Session session(Handle handle, @Nullable String caller) {
    Session session = sessions.get(handle.id());
    if (session == null || !session.handle().equals(handle) || !session.admits(caller)) {
      throw closedHandles.refuseSession(handle, caller);
    }
    session.touch();
    return session;
  }

  /** Finds an operation, with the checks of {@link #session}. */
  public OwnedOperation operation(Handle handle, @Nullable String caller) {
    OwnedOperation found = operations.get(handle.id());
    if (found == null
        || !found.operation().handle().equals(handle)
        || !found.session().admits(caller)) {
      throw closedHandles.refuseOperation(handle, caller);
    }
    found.session().touch();
    found.operation().touch();
    return found;
  }

  /**
   * Refuses new sessions and statements, and waits a bounded time for the others to finish and be
   * fetched.
   */
  public void drain() throws InterruptedException {
    draining = true;
    BooleanSupplier allCollected =
        () -> sessions.values().stream().noneMatch(Session::hasUncollectedWork);
    if (!allCollected.getAsBoolean()) {
      Duration limit = serverSettings.get(SessionSettings.DRAIN_TIMEOUT);
      LOG.info("Stopping once the running statements are fetched, or in {} s", limit.toSeconds());
      awaitUpTo(limit, allCollected);
      awaitUpTo(Collections.min(List.of(limit, CLOSE_GRACE)), sessions::isEmpty);
    }
  }

  private static void awaitUpTo(Duration limit, BooleanSupplier condition)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(limit);
    while (!condition.getAsBoolean() && Instant.now().isBefore(deadline)) {
      Thread.sleep(DRAIN_POLL_MILLIS);
    }
  }

  private void expireIdle() {
    sessions.values().forEach(Session::expireIdle);
  }

  /** Closes every session, and waits a bounded time for their statements to stop. */
  @Override
  public void close() {
    expiry.shutdown();
    List<Session> open = List.copyOf(sessions.values());
    open.forEach(session -> session.close(Stopper.SHUTDOWN));
    CompletableFuture.allOf(
            open.stream().map(Session::whenClosed).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(
            null,
            serverSettings.get(SessionSettings.SHUTDOWN_TIMEOUT).toMillis(),
            TimeUnit.MILLISECONDS)
        .join();
    history.close();
  }
}
