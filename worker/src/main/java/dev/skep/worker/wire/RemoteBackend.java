package dev.skep.worker.wire;

import static dev.skep.worker.wire.WorkerConnection.ask;
import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.Containers;
import dev.skep.api.backend.Delegation;
import dev.skep.api.backend.Hosting;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.result.RowSource;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The backend of a worker. Closing it does nothing, since the pool ends workers. */
public final class RemoteBackend implements HostingBackend {
  private final WorkerEndpoint worker;

  public RemoteBackend(WorkerEndpoint worker) {
    this.worker = worker;
  }

  /** Returns once the worker would answer a query, and throws if it cannot start. */
  public void awaitStart() {
    ask(worker, new Call.AwaitStart(), Answer.Done.class);
  }

  @Override
  public CompiledStatement prepare(StatementRequest request, StatementMonitor monitor) {
    WorkerConnection connection = WorkerConnection.open(worker, monitor);
    try {
      return new RemoteStatement(
          connection,
          connection
              .call(
                  new Call.Prepare(
                      Call.StatementText.of(request), request.placement().orElse(null)),
                  Answer.Columns.class)
              .columns());
    } catch (RuntimeException | Error e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public CatalogBrowser browse(SessionState session) {
    return new RemoteCatalogBrowser(worker, session);
  }

  @Override
  public void release(SessionState session) {
    ask(worker, new Call.Release(session), Answer.Done.class);
  }

  @Override
  public Hosting hosting() {
    return new Hosting() {
      @Override
      public boolean needsWorker(StatementRequest request, StatementMonitor monitor) {
        try (WorkerConnection connection = WorkerConnection.open(worker, monitor)) {
          return connection
              .call(new Call.NeedsWorker(Call.StatementText.of(request)), Answer.Decision.class)
              .yes();
        }
      }

      @Override
      public Map<String, String> shareMetastore() {
        return ask(worker, new Call.ShareMetastore(), Answer.SettingValues.class).values();
      }

      @Override
      public Map<String, String> admitUsers(Set<Containers> needed) {
        return ask(worker, new Call.AdmitUsers(needed), Answer.SettingValues.class).values();
      }

      @Override
      public Delegation delegate(String user) {
        return ask(worker, new Call.Delegate(user), Answer.Tokens.class).delegation();
      }
    };
  }

  /** A worker's context is in another JVM, where its statements wait for it. */
  @Override
  public boolean isRestartingSpark() {
    return false;
  }

  @Override
  public void close() {}

  private static final class RemoteStatement implements CompiledStatement {
    private final List<Column> columns;

    /** Null once the statement has run. Its rows then own the connection, if they need it. */
    private @Nullable WorkerConnection unused;

    RemoteStatement(WorkerConnection connection, List<Column> columns) {
      this.unused = connection;
      this.columns = columns;
    }

    @Override
    public List<Column> columns() {
      return columns;
    }

    @Override
    public StatementResult run() {
      WorkerConnection connection = requireNonNull(unused);
      Answer.Finished finished = connection.call(new Call.Run(), Answer.Finished.class);
      unused = null;
      if (!finished.firstRows().isLast()) {
        StatementResult result =
            finished.withRows(new RemoteRows(connection, finished.firstRows()));
        return finished.scanGoesOn() ? result.whileScanning(connection.followScan()) : result;
      }
      // The result is all here, so it outlives the worker and does not keep it.
      connection.close();
      return finished.withRows(RowSource.of(finished.firstRows().batches()));
    }

    @Override
    public void close() {
      if (unused != null) {
        unused.close();
      }
    }
  }
}
