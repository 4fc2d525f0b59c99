package dev.skep.session.activity;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Tenant;
import dev.skep.api.launch.Threads;
import dev.skep.api.security.Administrators;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.session.operation.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The running statements, and each user's most recent ended ones.
 *
 * <p>An ended statement is settled (reduced to a snapshot) a second later, on another thread, so
 * that its client does not wait for that work. One that is evicted by then is never settled.
 */
public final class StatementHistory {
  private static final Logger LOG = LoggerFactory.getLogger(StatementHistory.class);

  /** A limit for each user is not enough, since without authentication anyone can invent names. */
  private static final int MAX_OF_ALL_USERS = 500;

  private static final Executor SETTLER =
      CompletableFuture.delayedExecutor(
          1, TimeUnit.SECONDS, Executors.newSingleThreadExecutor(Threads.named("history")));

  private record Account(String tenant, String user) {
    static Account of(TrackedStatement statement) {
      return new Account(statement.submission().tenant().name(), statement.submission().user());
    }
  }

  private final Settings server;
  private final int mostOfEachUser;
  private final Map<String, TrackedStatement> running = new LinkedHashMap<>();
  private final Map<String, TrackedStatement> ended = new LinkedHashMap<>();
  private final Map<Account, Deque<TrackedStatement>> endedByAccount = new HashMap<>();
  private final Set<TrackedStatement> unsettled = new HashSet<>();
  private final List<Consumer<StatementSnapshot>> listeners = new CopyOnWriteArrayList<>();
  private boolean settlingIsDue;

  public StatementHistory(Settings server) {
    this.server = server;
    this.mostOfEachUser = server.get(HistorySettings.KEPT);
  }

  /** Follows a statement that is about to start. */
  public void track(Operation operation, Tenant tenant, SessionState session) {
    TrackedStatement statement =
        new TrackedStatement(
            operation,
            new Submission(
                tenant,
                session.user(),
                session.id(),
                session.database(),
                session.settings().get(HistorySettings.TAG)));
    synchronized (this) {
      running.put(statement.queryId(), statement);
    }
    operation.onEnd(
        () -> {
          keep(statement);
          listeners.forEach(listener -> listener.accept(statement.snapshot()));
        });
  }

  /**
   * Cancels the running statements with this query id or tag that the user owns or administers,
   * apart from the caller itself. Returns false if only other users' statements match.
   */
  public boolean cancelOthers(Operation caller, String user, String idOrTag) {
    List<TrackedStatement> named =
        running().stream()
            .filter(
                statement ->
                    statement.isNamed(idOrTag) && !statement.queryId().equals(caller.queryId()))
            .toList();
    List<TrackedStatement> permitted =
        named.stream().filter(statement -> mayCancel(user, statement.submission())).toList();
    for (TrackedStatement statement : permitted) {
      LOG.info("{} cancels {}", user, statement.queryId());
      caller.info("Cancelling " + statement.queryId());
      statement.cancel();
    }
    if (named.isEmpty()) {
      caller.warn("No statement with that query id or tag is running on this server");
    }
    return named.isEmpty() || !permitted.isEmpty();
  }

  private boolean mayCancel(String user, Submission submission) {
    return submission.user().equals(user)
        || Administrators.include(user, submission.tenant().settings())
        || Administrators.include(user, server);
  }

  /** Adds a listener, which must be quick because it runs on the thread that ends the statement. */
  public void onEnd(Consumer<StatementSnapshot> listener) {
    listeners.add(listener);
  }

  /** Returns the statements that have not ended, oldest first. */
  public synchronized List<TrackedStatement> running() {
    return List.copyOf(running.values());
  }

  public synchronized List<TrackedStatement> all() {
    return Stream.concat(ended.values().stream(), running.values().stream()).toList();
  }

  public synchronized Optional<TrackedStatement> find(String queryId) {
    return Optional.ofNullable(running.getOrDefault(queryId, ended.get(queryId)));
  }

  private synchronized void keep(TrackedStatement statement) {
    running.remove(statement.queryId());
    ended.put(statement.queryId(), statement);
    unsettled.add(statement);
    Account account = Account.of(statement);
    Deque<TrackedStatement> own =
        endedByAccount.computeIfAbsent(account, first -> new ArrayDeque<>());
    own.add(statement);
    if (own.size() > mostOfEachUser) {
      forgetOldestOf(account);
    } else if (ended.size() > Math.max(MAX_OF_ALL_USERS, mostOfEachUser)) {
      forgetOldestOf(Account.of(ended.values().iterator().next()));
    }
    if (!settlingIsDue) {
      settlingIsDue = true;
      SETTLER.execute(() -> takeUnsettled().forEach(TrackedStatement::settle));
    }
  }

  private void forgetOldestOf(Account account) {
    Deque<TrackedStatement> own = requireNonNull(endedByAccount.get(account));
    TrackedStatement oldest = own.remove();
    ended.remove(oldest.queryId());
    unsettled.remove(oldest);
    oldest.forget();
    if (own.isEmpty()) {
      endedByAccount.remove(account);
    }
  }

  private synchronized List<TrackedStatement> takeUnsettled() {
    List<TrackedStatement> taken = List.copyOf(unsettled);
    unsettled.clear();
    settlingIsDue = false;
    return taken;
  }
}
