package dev.skep.session.activity;

import dev.skep.api.backend.Tenant;
import dev.skep.api.security.Administrators;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.session.history.HistoryFiles;
import dev.skep.session.history.Ranking;
import dev.skep.session.history.Retention;
import dev.skep.session.history.RunningFiles;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.StatementSearch;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.Stopper;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server's statements. One is in memory while any of its work goes on, and in the history's
 * files from a moment later.
 */
public final class StatementHistory implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StatementHistory.class);

  /** A search may read all the files, so few may do that at once. */
  private static final int MOST_READERS = 2;

  private final Settings server;
  private final HistoryFiles files;
  private final HistoryWriter writer;
  private final Semaphore readers = new Semaphore(MOST_READERS, true);
  private final Map<String, TrackedStatement> running = new ConcurrentHashMap<>();
  private final List<Consumer<StatementSnapshot>> listeners = new CopyOnWriteArrayList<>();
  private final AtomicLong lostResults = new AtomicLong();

  public StatementHistory(Settings server) {
    this.server = server;
    Path directory = server.get(DataSettings.DATA_DIR).resolve("history");
    Retention retention = HistorySettings.retention(server);
    this.files = new HistoryFiles(directory.resolve("ended"), retention);
    Map<String, TrackedStatement> active = running;
    this.writer =
        new HistoryWriter(
            files,
            new RunningFiles(directory.resolve("running")),
            retention,
            () -> List.copyOf(active.values()));
  }

  /** Follows a statement that is about to start. */
  public void track(Operation operation, Tenant tenant, SessionState session) {
    TrackedStatement statement = new TrackedStatement(operation, tenant, session);
    running.put(statement.queryId(), statement);
    writer.wake();
    operation.onEnd(() -> listeners.forEach(listener -> listener.accept(statement.snapshot())));
    operation.onStopped(
        () -> {
          // In this order a reader, who looks at the running ones first, cannot miss it.
          writer.add(statement);
          running.remove(statement.queryId());
        });
    operation.onResultLost(
        () -> {
          writer.revise(new TrackedStatement(operation, tenant, session));
          lostResults.incrementAndGet();
        });
  }

  /** Returns how many statements have failed in their fetch after they had finished. */
  public long lostResults() {
    return lostResults.get();
  }

  /** Adds a listener, which must be quick because it runs on the thread that ends the statement. */
  public void onEnd(Consumer<StatementSnapshot> listener) {
    listeners.add(listener);
  }

  /**
   * Cancels the running statements with this query id or tag that the user owns or administers,
   * apart from the caller itself. Returns false if only other users' statements match.
   */
  public boolean cancelOthers(Operation caller, String user, String idOrTag) {
    List<TrackedStatement> named =
        running.values().stream()
            .filter(
                statement ->
                    statement.runsAs(idOrTag) && !statement.queryId().equals(caller.queryId()))
            .toList();
    List<TrackedStatement> permitted =
        named.stream().filter(statement -> mayCancel(user, statement)).toList();
    for (TrackedStatement statement : permitted) {
      LOG.info("{} cancels {}", user, statement.queryId());
      caller.info("Cancelling " + statement.queryId());
      statement.cancel(Stopper.killQuery(user));
    }
    if (named.isEmpty()) {
      caller.warn("No statement with that query id or tag is running on this server");
    }
    return named.isEmpty() || !permitted.isEmpty();
  }

  private boolean mayCancel(String user, TrackedStatement statement) {
    return statement.account().user().equals(user)
        || statement.isOverseenBy(user)
        || Administrators.include(user, server);
  }

  /** Does nothing if the statement has ended, or has begun to commit. */
  public void cancel(String queryId, Stopper stopper) {
    Optional.ofNullable(running.get(queryId)).ifPresent(statement -> statement.cancel(stopper));
  }

  /** Returns the statements that have not ended, or are still stopping. */
  public List<StatementSnapshot> active() {
    return running.values().stream()
        .map(TrackedStatement::snapshot)
        .filter(StatementSnapshot::active)
        .toList();
  }

  public Optional<StatementRecord> find(String queryId) {
    return Optional.ofNullable(inMemory().get(queryId))
        .map(TrackedStatement::record)
        .or(() -> read(() -> files.find(queryId)));
  }

  public StatementSearch.Result search(StatementSearch search) {
    return read(
        () -> {
          Map<String, TrackedStatement> inMemory = inMemory();
          List<StatementSnapshot> snapshots =
              inMemory.values().stream().map(TrackedStatement::snapshot).toList();
          Ranking ranking =
              new Ranking(
                  search, snapshots.stream().filter(statement -> !statement.active()).toList());
          files.offerTo(ranking, inMemory.keySet());
          return ranking.result(snapshots.stream().filter(StatementSnapshot::active).toList());
        });
  }

  private Map<String, TrackedStatement> inMemory() {
    Map<String, TrackedStatement> statements = new HashMap<>(running);
    writer.unwritten().forEach(statement -> statements.put(statement.queryId(), statement));
    return statements;
  }

  private <T> T read(Supplier<T> reading) {
    writer.awaitRecovery();
    readers.acquireUninterruptibly();
    try {
      return reading.get();
    } finally {
      readers.release();
    }
  }

  @Override
  public void close() {
    writer.close();
  }
}
