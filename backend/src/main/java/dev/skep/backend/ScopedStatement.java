package dev.skep.backend;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.runtime.Requester;
import dev.skep.api.type.Column;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.compiler.resource.StatementResources;
import dev.skep.sql.parser.statement.ParsedStatement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A statement as the backend's caller holds it. It compiles and runs with its session's jars and
 * its {@link CurrentStatement} on the thread, and closing it closes its scope.
 */
final class ScopedStatement implements CompiledStatement {
  private final StatementScope scope = new StatementScope();
  private final StatementResources resources;
  private final CurrentStatement current;
  private final boolean loadsResources;
  private final List<Column> columns;

  /** Dropped once it has run, so that an open result keeps no plan. */
  private @Nullable CompiledStatement statement;

  ScopedStatement(
      StatementRequest request,
      StatementResources resources,
      StatementMonitor monitor,
      Function<StatementScope, CompiledStatement> compilation) {
    this.resources = resources;
    this.current = new CurrentStatement(monitor.cancellation(), Requester.of(request.session()));
    monitor.measured(current::usage);
    // LIST and DELETE must work even if one of the session's resources has been lost.
    this.loadsResources = !ParsedStatement.of(request).isShellCommand();

    scope.onClose(current::end);
    scope.onClose(resources::close);
    try {
      this.statement = call(() -> compilation.apply(scope));
    } catch (RuntimeException | Error e) {
      scope.close();
      throw e;
    }
    this.columns = statement.columns();
    scope.onClose(this::dropStatement);
  }

  private <T> T call(Supplier<T> work) {
    try {
      return current.call(loadsResources ? () -> resources.call(work) : work);
    } catch (RuntimeException e) {
      // The client has had its answer. The statement is shown as stopping until this returns.
      if (current.cancellation().isCancelled()) {
        current.awaitThreads();
      }
      // Work that is stopped ends with whichever error it meets first.
      current.cancellation().throwIfFailed();
      throw e;
    } catch (OutOfMemoryError e) {
      current.cancellation().throwIfFailed();
      throw TaskFailures.explain(e);
    }
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public StatementResult run() {
    StatementResult result = call(requireNonNull(statement)::run).after(resources.changes());
    dropStatement();
    result.scan().ifPresentOrElse(this::endAfter, current::end);
    return result;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void endAfter(CompletableFuture<Void> scan) {
    scan.whenComplete((none, failure) -> current.end());
  }

  private void dropStatement() {
    if (statement != null) {
      statement.close();
      statement = null;
    }
  }

  @Override
  public void close() {
    scope.close();
  }
}
