package dev.skep.session.operation;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.Placement;
import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.backend.SubmittedSql;
import dev.skep.api.backend.Usage;
import dev.skep.api.error.SkepException;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import dev.skep.api.security.Redaction;
import dev.skep.api.type.Column;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One statement or metadata call, from its arrival until its client closes it.
 *
 * <p>Whoever does its work ends that work with exactly one call of {@link #answer}, {@link #finish}
 * or {@link #fail}. A cancel shows at once, but nothing is freed until that call, or until the end
 * of a scan that goes on after it.
 */
public final class Operation implements StatementMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(Operation.class);

  private final Handle handle = Handle.random();
  private final String queryId = QueryIds.of(handle);
  private final StateMachine<OperationStatus> status =
      new StateMachine<>(OperationStatus.begun(), OperationStatus::isDone);
  private final OperationLog log = new OperationLog();
  private final OperationTrace trace = new OperationTrace();
  private final Cancellation cancellation = new Cancellation();
  private final IdleTime idleTime = new IdleTime();
  private final AtomicReference<@Nullable SkepException> stopReason = new AtomicReference<>();
  private final AtomicReference<Consumer<String>> onCompiling = new AtomicReference<>(text -> {});
  private final CompletableFuture<Operation> accepted = new CompletableFuture<>();

  /** Completes when the work has stopped, with the action that frees its result. */
  private final CompletableFuture<Runnable> workEnded = new CompletableFuture<>();

  private final CompletableFuture<Void> closeRequested = new CompletableFuture<>();
  private final CompletableFuture<Void> released =
      closeRequested.thenAcceptBoth(workEnded, (request, free) -> release(free));
  private final CompletableFuture<Boolean> delayedWithResultSet = new CompletableFuture<>();

  /** Completes with the new status if the result of a finished statement cannot be read. */
  private final CompletableFuture<OperationStatus> resultLost = new CompletableFuture<>();

  private final AtomicBoolean endShown = new AtomicBoolean();
  private final Executor background;
  private final long batchBytes;
  private final OpenResults results;
  private final BiPredicate<Operation, String> canceller;
  private volatile List<Column> columns = List.of();
  private volatile @Nullable ResultCursor cursor;
  private volatile boolean outcomeTold;
  private volatile boolean isReleased;

  /** Masks the statement's secrets even from its own client, since tools log what they receive. */
  private volatile Redaction secrets = Redaction.NONE;

  /** Masks the secrets and also what the redactor hooks removed, for logs and the console. */
  private volatile Redaction redaction = Redaction.NONE;

  /** The canceller does the work of {@link #cancelOthers}. */
  @SuppressWarnings("FutureReturnValueIgnored")
  Operation(
      Executor background,
      long batchBytes,
      OpenResults results,
      BiPredicate<Operation, String> canceller) {
    this.canceller = canceller;
    this.background = background;
    this.batchBytes = batchBytes;
    this.results = results;
    // As with a cancel, the client is answered at once, however long the work takes to stop.
    cancellation.onFailure(reason -> abort(explain(reason)));
    workEnded.thenRun(
        () -> {
          cancellation.forgetActions();
          noteUse();
        });
  }

  public Handle handle() {
    return handle;
  }

  public String queryId() {
    return queryId;
  }

  /** The result's columns, once the statement is compiled; empty if it has no result set. */
  public CompletableFuture<List<Column>> columns() {
    return status
        .when(now -> now.state() != OperationState.COMPILING)
        .thenApply(compiled -> columns);
  }

  /**
   * Whether there is a result set. That is known once the operation is accepted, even if it is
   * still waiting to be compiled.
   */
  public boolean hasResultSet() {
    return status().state() == OperationState.COMPILING
        ? delayedWithResultSet.getNow(false)
        : !columns.isEmpty();
  }

  /** Notes that a client has been told how the operation ended. */
  public void markOutcomeTold() {
    outcomeTold = true;
  }

  /** Whether its client would lose nothing if the server stopped now. */
  public boolean isCollected() {
    ResultCursor rows = status().error() == null ? cursor : null;
    return workEnded.isDone()
        && (closeRequested.isDone() || (rows == null ? outcomeTold : rows.isExhausted()));
  }

  public OperationStatus status() {
    return resultLost.getNow(status.get());
  }

  /** Whether it has been stopped or has failed, but some of its work goes on. */
  public boolean isStopping() {
    return (status().error() != null || cancellation.isCancelled()) && !workEnded.isDone();
  }

  public OperationLog log() {
    return log;
  }

  public Redaction redaction() {
    return redaction;
  }

  public OperationTrace trace() {
    return trace;
  }

  /** Runs a quick action when the operation has ended, however it does. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void onEnd(Runnable action) {
    status.when(OperationStatus::isDone).thenRun(action);
  }

  /** Runs a quick action when the operation has ended, and all of its work has stopped. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void onStopped(Runnable action) {
    workEnded.runAfterBoth(status.when(OperationStatus::isDone), action);
  }

  /** Runs a quick action if the operation, having finished, fails in a fetch after all. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void onResultLost(Runnable action) {
    resultLost.thenRun(action);
  }

  public IdleTime idleTime() {
    return idleTime;
  }

  public void touch() {
    idleTime.reset();
  }

  /** Notes that a client is being shown the operation's end. Returns false if one already was. */
  public boolean markEndShown() {
    return endShown.compareAndSet(false, true);
  }

  /**
   * Completes once the statement is compiled and queued, or waits for a worker; fails if it ends
   * before that.
   */
  public CompletableFuture<Operation> whenAccepted() {
    return accepted.copy();
  }

  /** Completes when the operation has a result; fails if it ends without one. */
  public CompletableFuture<Operation> whenFinished() {
    return status
        .when(OperationStatus::isAnswered)
        .thenApply(
            end -> {
              SkepException error = end.error();
              if (error != null && !end.hasResult()) {
                throw error;
              }
              return this;
            });
  }

  /** Completes when the operation has been closed and holds nothing any more. */
  public CompletableFuture<Void> whenReleased() {
    return released.copy();
  }

  /** Completes with the status once it is done or of interest, or else when the wait is over. */
  public CompletableFuture<OperationStatus> poll(
      Predicate<OperationStatus> ofInterest, Duration wait) {
    return status
        .when(ofInterest)
        .completeOnTimeout(status(), wait.toMillis(), TimeUnit.MILLISECONDS)
        .thenApply(earlier -> status());
  }

  /**
   * Fetches rows once the operation has finished. An earlier, empty page would look like the end.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public CompletableFuture<Page> fetch(FetchFrom from, int maxRows) {
    if (status().isDone()) {
      return whenFinished().thenApply(finished -> read(from, maxRows));
    }
    // The read may wait for a scan that is slow to stop, and the client is not kept waiting with
    // it.
    CompletableFuture<Page> page =
        whenFinished().thenApplyAsync(ready -> read(from, maxRows), background);
    CompletableFuture<OperationStatus> end = status.when(OperationStatus::isDone);
    end.thenAccept(
        last -> Optional.ofNullable(last.error()).ifPresent(page::completeExceptionally));
    page.whenComplete((rows, failure) -> end.cancel(false));
    return page;
  }

  private Page read(FetchFrom from, int maxRows) {
    ResultCursor rows = cursor;
    if (status.get().error() == null) {
      try {
        return rows == null ? Page.NO_RESULT : counted(rows.fetch(from, maxRows));
      } catch (RuntimeException | Error e) {
        if (closeRequested.isDone() && status().error() == null) {
          throw e;
        }
        failFetch(e);
      } finally {
        noteUse();
      }
    }
    markOutcomeTold();
    throw requireNonNull(status().error());
  }

  private Page counted(Page page) {
    trace.noteFetched(page.firstRow() + page.rowCount());
    return page;
  }

  private void failFetch(Throwable cause) {
    if (status().error() == null) {
      SkepException error = explain(cause);
      abort(error);
      cancellation.cancel();
      if (status().error() == null) {
        log.add("ERROR", redaction.applyTo(error.getMessage()));
        resultLost.complete(status().aborted(error));
      }
    }
  }

  /** Does nothing if the operation has ended, or has begun to commit and so will finish. */
  public void cancel(Stopper stopper) {
    if (!status().isDone()) {
      stop(stopper.cancellation());
    }
  }

  /** Cancels it for its own client. */
  public void cancel() {
    cancel(Stopper.CLIENT);
  }

  /**
   * Stops it if it still runs, and frees what it holds once its work has stopped. A scan that its
   * own client closes has finished, since that client has had all the rows that it wanted.
   */
  public void close(Stopper stopper) {
    if (stopper.isClient() && status().hasResult() && !status().isDone()) {
      status.update(current -> current.finished(OptionalLong.empty()));
      closeRequested.complete(null);
      cancellation.cancel();
    } else {
      cancel(stopper);
      closeRequested.complete(null);
    }
  }

  /** Closes it for its own client. */
  public void close() {
    close(Stopper.CLIENT);
  }

  @Override
  public void compiling(String text) {
    // This sets the redaction, which must be in force before the console has a text to show.
    onCompiling.getAndSet(again -> {}).accept(text);
    trace.noteText(secrets.applyToStatement(text));
  }

  @Override
  public void planned(Supplier<PlanGraph> graph) {
    trace.notePlan(graph);
  }

  @Override
  public void partitionsRead(long scan, long partitions) {
    trace.notePartitionsRead(scan, partitions);
  }

  @Override
  public void placed(Placement placement) {
    trace.notePlacement(placement);
  }

  @Override
  public void runsOn(String engine, String mode) {
    trace.noteEngine(engine, mode);
  }

  @Override
  public void usesTables(List<String> names) {
    trace.noteTables(names);
  }

  @Override
  public void measured(Supplier<Usage> part) {
    trace.noteUsage(part);
  }

  @Override
  public void advanced(int percent) {
    status.update(current -> current.withPercent(percent));
  }

  @Override
  public void delayed(SubmittedSql statement) {
    delayedWithResultSet.complete(statement.hasResultSet());
    accept();
  }

  @Override
  public void info(String line) {
    log.add("INFO", secrets.applyTo(line));
  }

  @Override
  public void warn(String line) {
    log.add("WARN", secrets.applyTo(line));
  }

  @Override
  public void progress(List<StageProgress> stages) {
    status.update(current -> current.withStages(stages));
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }

  @Override
  public boolean cancelOthers(String idOrTag) {
    return canceller.test(this, idOrTag);
  }

  public void beginRunning() {
    trace.noteRunning();
    status.update(current -> current.advancedTo(OperationState.RUNNING));
  }

  /** Finishes with rows that are already in memory, or with no result set. */
  public void answer(List<Column> resultColumns, @Nullable RowBatch rows) {
    columns = resultColumns;
    finish(StatementResult.of(RowSource.of(rows == null ? List.of() : List.of(rows))), () -> {});
  }

  /** Ends the work with a failure, or with the reason for the cancel that caused it. */
  public void fail(Throwable cause) {
    SkepException error = explain(cause);
    workEnded.complete(() -> {});
    abort(error);
  }

  private SkepException explain(Throwable cause) {
    SkepException reason = stopReason.get();
    return reason != null && cancellation.isCancelled()
        ? reason
        : Failures.describe(cause, status().state(), queryId, secrets, redaction);
  }

  /** Runs the action with the text that the redactor hooks leave, if the statement gets so far. */
  void onCompiling(Consumer<String> action) {
    onCompiling.set(action);
  }

  /** Starts to mask the statement's secrets in its log and its errors. */
  void conceal(Redaction ofSecrets) {
    secrets = ofSecrets;
    redaction = ofSecrets;
  }

  /** Starts to mask, in logged errors, the words that the redactors removed from the text. */
  void redactErrors(String sent, String shown) {
    redaction = secrets.with(sent, shown);
    if (redaction.hidesAnything()) {
      onEnd(RunningRedactions.add(redaction));
    }
  }

  void compiled(List<Column> resultColumns) {
    trace.noteQueued();
    columns = resultColumns;
    status.update(current -> current.advancedTo(OperationState.QUEUED));
  }

  void accept() {
    accepted.complete(this);
  }

  /** Ends the work with a result. {@code cleanUp} runs when the result is no longer needed. */
  void finish(StatementResult result, Runnable cleanUp) {
    ResultCursor rows =
        new ResultCursor(
            columns, new ReadAhead(result.rows(), background), batchBytes, results.pages());
    cursor = columns.isEmpty() ? null : rows;
    Runnable free =
        () -> {
          try {
            rows.close();
          } finally {
            cleanUp.run();
          }
        };
    touch();
    if (result.scan().isPresent()) {
      status.update(OperationStatus::withResult);
      follow(result.scan().get(), free);
    } else {
      workEnded.complete(free);
      status.update(current -> current.finished(result.modifiedRows()));
    }
    accept();
  }

  /**
   * Freeing the result waits for the scan's thread, so that thread must not be the one to do it.
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void follow(CompletableFuture<Void> scan, Runnable free) {
    scan.thenRun(
            () -> {
              cancellation.enterCommit();
              status.update(current -> current.finished(OptionalLong.empty()));
            })
        .exceptionally(
            failure -> {
              abort(explain(requireNonNullElse(failure.getCause(), failure)));
              return null;
            })
        .thenRunAsync(() -> workEnded.complete(free), background);
  }

  void stop(SkepException reason) {
    stopReason.compareAndSet(null, reason);
    if (!status().isDone() && cancellation.cancel()) {
      abort(requireNonNull(stopReason.get()));
    }
  }

  private void abort(SkepException reason) {
    touch();
    status.update(
        current -> {
          // Logging inside the update writes the line only once, and before a client sees the end.
          log.add("ERROR", redaction.applyTo(reason.getMessage()));
          return current.aborted(reason);
        });
    accepted.completeExceptionally(reason);
  }

  /** Until its work has ended, an operation is bounded by the limits on running statements. */
  private void noteUse() {
    if (workEnded.isDone()) {
      ResultCursor rows = cursor;
      results.used(this, log.heapBytes() + (rows == null ? 0 : rows.heapBytes()));
    }
  }

  /** Moves the rows and the log out of the heap. */
  void spill(SpillDirectory directory) {
    log.spill(directory);
    if (isReleased) {
      log.close();
    }
    Optional.ofNullable(cursor).ifPresent(rows -> rows.spill(directory));
  }

  boolean isReleased() {
    return isReleased;
  }

  private void release(Runnable free) {
    isReleased = true;
    results.released(this);
    log.close();
    freeQuietly(free);
  }

  void freeQuietly(Runnable free) {
    try {
      free.run();
    } catch (RuntimeException e) {
      LOG.warn("Could not remove the scratch files of {}", queryId, e);
    }
  }
}
