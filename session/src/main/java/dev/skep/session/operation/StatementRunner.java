package dev.skep.session.operation;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Backend;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Hooks;
import dev.skep.api.launch.Threads;
import dev.skep.api.runtime.FairQueue;
import dev.skep.api.runtime.Requester;
import dev.skep.api.security.Redaction;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionChange;
import dev.skep.api.type.Column;
import dev.skep.sql.parser.statement.ParsedStatement;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Takes statements through the backend. Each compiles at once on a thread of its own, so that a
 * slow compile holds up nobody, and then waits its turn to run.
 */
public final class StatementRunner {
  private static final Logger LOG = LoggerFactory.getLogger(StatementRunner.class);
  private static final int LOGGED_SQL_LENGTH = 1000;
  private static final int MAX_COMPILING = 1000;

  private final Backend backend;
  private final OpenResults results;
  private final Executor background = Executors.newCachedThreadPool(Threads.named("compile"));
  private final Hooks hooks = Hooks.installed();
  private final WorkQueue queue;
  private final long batchBytes;

  /**
   * Limits the statements that are compiling. One that waits for a worker has already returned its
   * handle, so the limit on RPC threads does not apply to it.
   */
  private final FairQueue<Operation> compiling;

  public StatementRunner(Backend backend, OpenResults results, Settings server) {
    this.backend = backend;
    this.results = results;
    this.queue =
        new WorkQueue(
            "run",
            server.get(OperationSettings.RUNNING_LIMIT),
            server.get(OperationSettings.WAITING_LIMIT));
    this.batchBytes = server.get(OperationSettings.BATCH_BYTES);
    this.compiling = new FairQueue<>(MAX_COMPILING);
  }

  public Operation newOperation(BiPredicate<Operation, String> canceller) {
    return new Operation(background, batchBytes, results, canceller);
  }

  /**
   * Returns at once. What the statement does to its session goes to {@code changes} if it finishes.
   */
  public void start(
      Operation operation,
      StatementRequest request,
      StatementMode mode,
      Duration timeout,
      Consumer<SessionChange> changes) {
    if (!compiling.tryTake(Requester.of(request.session()))) {
      throw new SkepException(
          ErrorCode.REFUSED,
          "Too many statements are being compiled or wait for a worker; please retry the operation");
    }
    Stream.of(timeout, request.session().settings().get(OperationSettings.QUERY_TIMEOUT))
        .filter(limit -> limit.compareTo(Duration.ZERO) > 0)
        .min(Comparator.naturalOrder())
        .ifPresent(limit -> stopAfter(limit, operation));
    background.execute(logged(request, new Execution(operation, request, mode, changes)::compile));
    if (mode != StatementMode.STANDARD) {
      operation.accept();
    }
  }

  /** Wraps the work so that every line that it logs, in any library, carries the query id. */
  private static Runnable logged(StatementRequest request, Runnable work) {
    return () -> {
      MDC.put(StatementRequest.LOG_KEY, request.queryId());
      try {
        work.run();
      } finally {
        MDC.remove(StatementRequest.LOG_KEY);
      }
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void stopAfter(Duration limit, Operation operation) {
    operation
        .poll(OperationStatus::isDone, limit)
        .thenAcceptAsync(
            status -> {
              if (!status.isDone()) {
                operation.stop(Stopper.timeout(limit));
              }
            },
            background);
  }

  /** Compiles and runs one statement. It catches Errors too, since a client waits for the end. */
  private final class Execution {
    private final Operation operation;
    private final StatementRequest request;
    private final StatementMode mode;
    private final Consumer<SessionChange> changes;
    private final String command;

    Execution(
        Operation operation,
        StatementRequest request,
        StatementMode mode,
        Consumer<SessionChange> changes) {
      this.operation = operation;
      this.mode = mode;
      this.request = request;
      this.changes = changes;
      this.command = "command(queryId=" + request.queryId() + ")";
    }

    void compile() {
      long start = System.nanoTime();
      CompiledStatement statement;
      try {
        operation.conceal(Redaction.ofSecrets(request.sql(), request.session()));
        operation.onCompiling(this::logText);
        operation.cancellation().throwIfCancelled();
        statement = backend.prepare(request, operation);
      } catch (Throwable e) {
        fail(e);
        return;
      } finally {
        compiling.giveBack(Requester.of(request.session()));
      }
      logCompleted("compiling", start);
      if (mode == StatementMode.DESCRIBE) {
        List<Column> columns = statement.columns();
        operation.freeQuietly(statement::close);
        operation.answer(columns, null);
        logEnd();
      } else {
        enqueue(statement);
      }
    }

    private void logText(String redactedText) {
      operation.redactErrors(request.sql(), redactedText);
      String sql = oneLine(operation.redaction().applyToStatement(redactedText));
      LOG.info("{} in session {}: {}", request.queryId(), request.session().id(), sql);
      operation.info("Compiling " + command + ": " + sql);
    }

    private void enqueue(CompiledStatement statement) {
      Runnable task = logged(request, () -> run(statement));
      try {
        operation.compiled(statement.columns());
        if (ParsedStatement.of(request).isKill()) {
          background.execute(task);
        } else if (!queue.offer(Requester.of(request.session()), task)) {
          throw new SkepException(
              ErrorCode.REFUSED,
              "Too many statements are waiting ("
                  + OperationSettings.WAITING_LIMIT.key()
                  + "); please retry the operation");
        }
      } catch (Throwable e) {
        abandon(statement, e);
        return;
      }
      // A cancelled statement gives up its place, and is run only to clean up after itself.
      operation
          .cancellation()
          .onCancel(
              () -> {
                if (queue.withdraw(task)) {
                  background.execute(task);
                }
              });
      operation.accept();
    }

    private void run(CompiledStatement statement) {
      long start = System.nanoTime();
      StatementResult result = StatementResult.none();
      try {
        operation.accept();
        operation.cancellation().throwIfCancelled();
        operation.beginRunning();
        operation.info("Executing " + command);
        result = statement.run();
        result = results.admit(operation, result);
        // This throws if a cancel came first, so the session is unchanged. Later cancels fail,
        // unless a scan goes on.
        if (result.scan().isEmpty()) {
          operation.cancellation().enterCommit();
        }
        result.changes().forEach(changes);
      } catch (Throwable e) {
        operation.freeQuietly(result.rows()::close);
        abandon(statement, e);
        return;
      }
      // The action lasts as long as the result, so it must not hold the statement's text and tree.
      StatementRequest bare = ParsedStatement.request(request.queryId(), "", request.session());
      operation.onResultLost(
          logged(
              bare,
              new Execution(operation, bare, StatementMode.STANDARD, changes)::reportLostResult));
      if (result.scan().isPresent()) {
        operation.info("The first rows can be fetched, and the scan goes on");
        result =
            result.whileScanning(
                result.scan().get().thenRun(() -> logCompleted("executing", start)));
      } else {
        logCompleted("executing", start);
      }
      operation.finish(result, statement::close);
      operation.onEnd(logged(request, this::logEnd));
    }

    /**
     * The backend's audit entry was written when the statement finished, and its JVM may be gone.
     */
    private void reportLostResult() {
      logEnd();
      hooks.fetchFailed(
          request, operation.trace().text().orElse(""), requireNonNull(operation.status().error()));
    }

    private void abandon(CompiledStatement statement, Throwable cause) {
      operation.freeQuietly(statement::close);
      fail(cause);
    }

    private void fail(Throwable cause) {
      operation.fail(cause);
      logEnd();
    }

    /**
     * Logs the outcome. The reason for a failure is left out until the redactors have run, since it
     * may quote what they would remove.
     */
    private void logEnd() {
      OperationStatus end = operation.status();
      SkepException error = end.error();
      boolean hasReason = end.stopper().isPresent() || operation.trace().text().isPresent();
      LOG.info(
          "{} after {} ms{}",
          end.state(),
          Duration.between(end.started(), Instant.now()).toMillis(),
          error != null && hasReason
              ? ": " + oneLine(operation.redaction().applyTo(error.getMessage()))
              : "");
    }

    private void logCompleted(String phase, long start) {
      double seconds = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) / 1000.0;
      operation.info(
          "Completed " + phase + " " + command + "; Time taken: " + seconds + " seconds");
    }
  }

  /** Flattens a statement to one line, so that a user's text cannot forge a log line. */
  private static String oneLine(String sql) {
    String shown =
        sql.length() > LOGGED_SQL_LENGTH ? sql.substring(0, LOGGED_SQL_LENGTH) + "..." : sql;
    return shown.strip().replaceAll("[\\s\\p{Cntrl}]+", " ");
  }
}
