package dev.skep.session;

import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.Tenant;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Hooks;
import dev.skep.api.result.RowBatch;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import dev.skep.session.activity.StatementHistory;
import dev.skep.session.operation.Handle;
import dev.skep.session.operation.IdleTime;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.StatementMode;
import dev.skep.session.operation.StatementRunner;
import dev.skep.session.operation.Stopper;
import dev.skep.session.settings.SettingsCommand;
import dev.skep.session.settings.SettingsPolicy;
import dev.skep.session.settings.Variables;
import dev.skep.sql.parser.statement.ParsedStatement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's state and open operations. Any thread may call it, several at once. */
public final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  /** Even a spilled operation takes a few kilobytes, so there may be one for each 32 KB of heap. */
  private static final long MAX_OF_ALL_SESSIONS = Runtime.getRuntime().maxMemory() / (32 << 10);

  /** A session may open this many, however many the others have left open. */
  private static final int FEW_OPERATIONS = 8;

  /** What all sessions of a tenant share. */
  static final class Services {
    final Tenant tenant;
    private final SettingsPolicy policy;
    private final StatementRunner runner;
    private final StatementHistory history;

    /** All open operations of the server, by id. */
    private final Map<UUID, OwnedOperation> operations;

    private final ClosedHandles closedHandles;
    private final ConnectionCounts slots;

    /** Throws if the server takes no more statements. */
    private final Runnable admission;

    Services(
        Tenant tenant,
        SettingsPolicy policy,
        StatementRunner runner,
        StatementHistory history,
        Map<UUID, OwnedOperation> operations,
        ClosedHandles closedHandles,
        ConnectionCounts slots,
        Runnable admission) {
      this.tenant = tenant;
      this.policy = policy;
      this.runner = runner;
      this.history = history;
      this.operations = operations;
      this.closedHandles = closedHandles;
      this.slots = slots;
      this.admission = admission;
    }
  }

  private final Handle handle = Handle.random();
  private final Instant opened = Instant.now();
  private final Client client;
  private final Services services;
  private final CurrentState state;

  /** An operation stays here after it is closed, until its work has stopped. */
  private final Set<Operation> operations = ConcurrentHashMap.newKeySet();

  /** Warnings about the opening settings, which go to the first statement's log. */
  private final Queue<String> unreadWarnings = new ConcurrentLinkedQueue<>();

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final IdleTime idleTime = new IdleTime();

  private volatile @Nullable Stopper closedBy;

  /** Counts the session against the connection limits, until {@link #close()}. */
  Session(Client client, Services services) {
    services.slots.take(client, services.tenant.settings());

    this.client = client;
    this.services = services;
    Settings settings = services.tenant.settings().with("hive.session.id", handle.toString());
    this.state =
        new CurrentState(
            SessionState.open(handle.toString(), client.user(), settings)
                .withAddress(client.address()),
            services.policy);
  }

  public Handle handle() {
    return handle;
  }

  public Client client() {
    return client;
  }

  public Tenant tenant() {
    return services.tenant;
  }

  public Instant opened() {
    return opened;
  }

  /** The time since its client's last call. */
  public Duration idleTime() {
    return idleTime.elapsed();
  }

  public SettingsPolicy policy() {
    return state.policy();
  }

  public SessionState state() {
    return state.get();
  }

  /**
   * Starts a statement. The future completes once it is compiled and queued, and fails with a
   * {@link SkepException} if it does not get that far.
   *
   * @param overlay settings for this statement alone
   * @param timeout zero for none but the session's own
   */
  public CompletableFuture<Operation> execute(
      String sql, Map<String, String> overlay, Duration timeout) {
    Operation operation = register();
    for (String warning = unreadWarnings.poll(); warning != null; warning = unreadWarnings.poll()) {
      operation.warn(warning);
    }
    try {
      start(operation, sql, overlay, timeout);
    } catch (RuntimeException e) {
      operation.fail(e);
    }
    return operation
        .whenAccepted()
        .whenComplete(
            (accepted, failure) -> {
              if (failure != null) {
                close(operation);
              }
            });
  }

  private void start(
      Operation operation, String sql, Map<String, String> overlay, Duration timeout) {
    services.admission.run();
    StatementMode mode = StatementMode.of(overlay);
    Map<String, String> assignments = new HashMap<>(overlay);
    assignments.remove(StatementMode.KEY);
    SessionState snapshot = state.with(assignments, operation::warn);
    Optional<SettingsCommand> command = SettingsCommand.parse(sql);
    if (command.isPresent()) {
      run(command.get(), mode, snapshot, operation);
      return;
    }
    String substituted = new Variables(policy(), snapshot).substitute(sql);
    StatementRequest request = ParsedStatement.request(operation.queryId(), substituted, snapshot);
    services.history.track(operation, services.tenant, snapshot);
    services.runner.start(
        operation, request, mode, timeout, change -> state.update(change::applyTo));
  }

  private void run(
      SettingsCommand command, StatementMode mode, SessionState snapshot, Operation operation) {
    operation.beginRunning();

    if (command instanceof SettingsCommand.Query query) {
      List<Column> columns = List.of(Column.ofString("set"));
      List<List<String>> rows =
          query.lines(new Variables(policy(), snapshot)).stream().map(List::of).toList();
      operation.answer(columns, RowBatch.of(columns, rows));
    } else if (command instanceof SettingsCommand.Update update) {
      if (mode != StatementMode.DESCRIBE) {
        state.update(update, operation::warn);
      }
      operation.answer(List.of(), null);
    }
  }

  /** Creates a finished operation from rows that are already computed, as for a metadata call. */
  public Operation answer(List<Column> columns, List<? extends List<?>> rows) {
    RowBatch batch = RowBatch.of(columns, rows);
    Operation operation = register();
    operation.answer(columns, batch);
    return operation;
  }

  public CatalogBrowser browse() {
    return services.tenant.backend().browse(state());
  }

  /** Cancels the operation if it still runs, and frees what it holds. */
  public void close(Operation operation) {
    close(operation, Stopper.CLIENT);
  }

  private void close(Operation operation, Stopper stopper) {
    services.operations.remove(operation.handle().id());
    operation.close(stopper);
  }

  /** Closes the session for its own client. */
  public void close() {
    close(Stopper.CLIENT);
  }

  /** Who closed the session, which may still be waiting for its statements to stop. */
  public Optional<Stopper> closedBy() {
    return Optional.ofNullable(closedBy);
  }

  /** Closes every operation. What the backend keeps is freed once they have all stopped. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void close(Stopper stopper) {
    List<Operation> open;
    synchronized (this) {
      if (closedBy != null) {
        return;
      }
      open = List.copyOf(operations);
      if (!stopper.equals(Stopper.CLIENT)) {
        services.closedHandles.addSession(this, open, stopper);
      }
      closedBy = stopper;
    }
    services.slots.giveBack(client);
    open.forEach(operation -> close(operation, stopper.closingSession()));
    CompletableFuture.allOf(
            open.stream().map(Operation::whenReleased).toArray(CompletableFuture<?>[]::new))
        .thenRun(this::release);
  }

  public CompletableFuture<Void> whenClosed() {
    return closed.copy();
  }

  private void release() {
    try {
      services.tenant.backend().release(state());
    } catch (RuntimeException e) {
      LOG.warn("Could not remove the files of session {}", handle, e);
    } finally {
      state.close();
      LOG.info("Closed session {}, by {}", handle, closedBy().orElseThrow().name());
      closed.complete(null);
    }
  }

  /**
   * Runs the init script, then applies the client's opening settings and the session hooks'. RESET
   * returns to the result.
   */
  void configure(Map<String, String> assignments, Hooks hooks) {
    Settings tenant = services.tenant.settings();
    state.runAsAdministrator(
        () -> new InitScript(tenant.get(SessionSettings.INIT_FILE)).runIn(this));
    state.configure(
        assignments, unreadWarnings::add, opening -> hooks.sessionOpening(opening, tenant));
  }

  void use(String database) {
    String name = database.strip().toLowerCase(Locale.ROOT);
    if (!name.equals(SessionState.DEFAULT_DATABASE) && !browse().databases().contains(name)) {
      throw new SkepException(ErrorCode.DATABASE_NOT_FOUND, "Database does not exist: " + database);
    }
    state.update(current -> current.withDatabase(name));
  }

  boolean admits(@Nullable String caller) {
    return closedBy == null && Objects.equals(client.owner(), caller);
  }

  /** Whether a statement still runs, or its client has yet to fetch its outcome. */
  boolean hasUncollectedWork() {
    return !operations.stream().allMatch(Operation::isCollected);
  }

  void touch() {
    idleTime.reset();
  }

  void expireIdle() {
    if (closedBy != null) {
      return;
    }
    Settings settings = state().settings();
    Duration operationLimit = settings.get(SessionSettings.IDLE_OPERATION_TIMEOUT);
    boolean busy = false;
    for (Operation operation : operations) {
      boolean done = operation.status().isDone();
      if ((done || operationLimit.isNegative())
          && operation.idleTime().exceeds(operationLimit.abs())) {
        Stopper idleness = Stopper.idleness(SessionSettings.IDLE_OPERATION_TIMEOUT);
        services.closedHandles.addOperation(this, operation, idleness);
        close(operation, idleness);
      } else {
        busy |= !done;
      }
    }
    if (busy && settings.get(SessionSettings.BUSY_SESSION_STAYS)) {
      touch();
    } else if (idleTime.exceeds(settings.get(SessionSettings.IDLE_SESSION_TIMEOUT))) {
      LOG.info("Session {} has been idle for too long", handle);
      close(Stopper.idleness(SessionSettings.IDLE_SESSION_TIMEOUT));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private synchronized Operation register() {
    if (closedBy != null) {
      throw services.closedHandles.refuseSession(handle, client.owner());
    }
    int most = services.tenant.settings().get(SessionSettings.MAX_OPERATIONS);
    if (operations.size() >= most) {
      throw new SkepException(
          ErrorCode.REFUSED,
          "The session has %d open operations, which is the limit (%s); close statements and result sets that are no longer needed"
              .formatted(most, SessionSettings.MAX_OPERATIONS.key()));
    }
    if (operations.size() >= FEW_OPERATIONS && services.operations.size() >= MAX_OF_ALL_SESSIONS) {
      throw new SkepException(
          ErrorCode.REFUSED,
          "The server has %d open operations, which is all that its heap allows, and this session has %d of them; close statements and result sets that are no longer needed"
              .formatted(services.operations.size(), operations.size()));
    }
    Operation operation =
        services.runner.newOperation(
            (caller, idOrTag) -> services.history.cancelOthers(caller, client.user(), idOrTag));
    operations.add(operation);
    services.operations.put(operation.handle().id(), new OwnedOperation(this, operation));
    operation.whenReleased().thenRun(() -> operations.remove(operation));
    return operation;
  }
}
