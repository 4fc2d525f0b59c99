package dev.skep.worker.wire;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.backend.Usage;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.result.RowSource;
import dev.skep.api.type.Column;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * The worker's end of one connection, which carries one statement or one other call. Calls run in
 * turn on another thread, so that a cancel is heard meanwhile. When the connection ends, for
 * whatever reason, the statement is stopped and freed.
 */
public final class GatewayConnection implements StatementMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(GatewayConnection.class);
  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("statement"));

  /** A statement that has not stopped this long after its cancel is not expected to. */
  private static final Executor WHEN_STUCK =
      CompletableFuture.delayedExecutor(10, TimeUnit.SECONDS, THREADS);

  private final WorkerChannel<Reply, Request> channel;
  private final Supplier<HostingBackend> backend;
  private final UnaryOperator<SkepException> advice;
  private final CompletableFuture<Boolean> refusalOnceGone = new CompletableFuture<>();
  private final Cancellation cancellation = new Cancellation(() -> ask(new Reply.MayCommit()));
  private volatile CompletableFuture<Boolean> verdict = new CompletableFuture<>();
  private final UsageReports usage = new UsageReports(this::send, THREADS);
  private @Nullable String queryId;
  private @Nullable CompiledStatement statement;
  private volatile CompletableFuture<?> planSent = CompletableFuture.completedFuture(null);
  private volatile CompletableFuture<Void> work = CompletableFuture.completedFuture(null);
  private volatile CompletableFuture<Void> backgroundScan = CompletableFuture.completedFuture(null);
  private RowSource rows = RowSource.of(List.of());

  private GatewayConnection(
      WorkerChannel<Reply, Request> channel,
      Supplier<HostingBackend> backend,
      UnaryOperator<SkepException> advice) {
    this.channel = channel;
    this.backend = backend;
    this.advice = advice;
  }

  /**
   * Returns when the connection has ended and its statement is freed.
   *
   * @param backend waits until the backend has started
   * @param advice adds to a failure what the user can do about it
   * @param onStuck called if the statement is cancelled and does not stop
   */
  public static void serve(
      Socket connection,
      Supplier<HostingBackend> backend,
      UnaryOperator<SkepException> advice,
      Runnable onStuck)
      throws IOException {
    new GatewayConnection(
            new WorkerChannel<>(connection, Reply.class, Request.class), backend, advice)
        .listen(onStuck);
  }

  private void listen(Runnable onStuck) throws IOException {
    cancellation.onFailure(
        reason -> THREADS.execute(() -> send(new Notice.Failing(failure(reason)))));
    cancellation.onCancel(
        () -> {
          if (isWorking()) {
            WHEN_STUCK.execute(() -> reportIfStuck(onStuck));
          }
        });
    try {
      while (true) {
        Request message = channel.receive();
        if (message instanceof Call<?> call) {
          enqueue(call);
        } else if (message instanceof Request.Verdict given) {
          verdict.complete(given.granted());
        } else {
          cancellation.cancel();
        }
      }
    } finally {
      refusalOnceGone.complete(false);
      cancellation.cancel();
      work.whenComplete((done, failure) -> free()).join();
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Only the listening thread writes it.
  private void enqueue(Call<?> call) {
    work = work.thenRunAsync(() -> send(outcome(call)), THREADS);
  }

  private boolean isWorking() {
    return !work.isDone() || !backgroundScan.isDone();
  }

  private void reportIfStuck(Runnable onStuck) {
    if (isWorking()) {
      onStuck.run();
      send(new Reply.Stuck());
    }
  }

  private Reply outcome(Call<?> call) {
    MDC.put(StatementRequest.LOG_KEY, queryId);
    try {
      return call.runIn(this);
    } catch (Throwable e) {
      return failure(e);
    } finally {
      MDC.remove(StatementRequest.LOG_KEY);
    }
  }

  private Reply.Failure failure(Throwable cause) {
    SkepException error = advice.apply(SkepException.from(cause));
    if (error.code() == ErrorCode.INTERNAL || error.code() == ErrorCode.EXECUTION) {
      LOG.info("A statement failed", cause);
    }
    return new Reply.Failure(error.code(), error.getMessage());
  }

  private void send(Reply message) {
    try {
      channel.send(message);
    } catch (ProtocolException e) {
      LOG.warn("Could not send {}", message.getClass(), e);
      // A statement can do without a notice, but the gateway waits for the end of each call.
      if (!(message instanceof Notice)) {
        send(
            new Reply.Failure(
                ErrorCode.EXECUTION, "The worker could not send its answer. " + e.getMessage()));
      }
    } catch (IOException e) {
      LOG.debug("The gateway has left", e);
    }
  }

  private void free() {
    try {
      rows.close();
    } finally {
      if (statement != null) {
        statement.close();
      }
    }
  }

  HostingBackend backend() {
    return backend.get();
  }

  List<Column> prepare(StatementRequest request) {
    queryId = request.queryId();
    MDC.put(StatementRequest.LOG_KEY, queryId);
    CompiledStatement prepared = backend().prepare(request, this);
    statement = prepared;
    return prepared.columns();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  Answer.Finished run() {
    Optional<CompletableFuture<Void>> scan = Optional.empty();
    usage.begin();
    try {
      StatementResult result = requireNonNull(statement).run();
      rows = result.rows();
      scan = result.scan();
      scan.ifPresent(
          end -> backgroundScan = end.whenComplete((none, problem) -> scanEnded(problem)));
      return Answer.Finished.of(result);
    } finally {
      if (scan.isEmpty()) {
        usage.end();
      }
      // The plan must be sent first, since the gateway may close the connection after this answer.
      planSent.join();
    }
  }

  private void scanEnded(@Nullable Throwable problem) {
    usage.end();
    send(new Reply.ScanEnded(problem == null ? null : failure(problem)));
  }

  RowSource rows() {
    return rows;
  }

  private synchronized boolean ask(Reply question) {
    verdict = new CompletableFuture<>();
    send(question);
    return verdict.applyToEither(refusalOnceGone, granted -> granted).join();
  }

  @Override
  public boolean cancelOthers(String idOrTag) {
    return ask(new Reply.CancelOthers(idOrTag));
  }

  @Override
  public void compiling(String redactedText) {
    send(new Notice.Compiling(redactedText));
  }

  /**
   * Builds the graph on another thread while the statement runs, and sends it. The gateway cannot
   * ask for it later, since the connection may be closed by then.
   */
  @Override
  public void planned(Supplier<PlanGraph> graph) {
    planSent =
        CompletableFuture.supplyAsync(graph, THREADS)
            .thenAccept(made -> send(new Notice.Planned(made)));
  }

  @Override
  public void partitionsRead(long scan, long partitions) {
    send(new Notice.PartitionsRead(scan, partitions));
  }

  @Override
  public void runsOn(String engine, String mode) {
    send(new Notice.RunsOn(engine, mode));
  }

  @Override
  public void usesTables(List<String> names) {
    send(new Notice.UsesTables(names));
  }

  @Override
  public void measured(Supplier<Usage> part) {
    usage.add(part);
  }

  @Override
  public void advanced(int percent) {
    send(new Notice.Advanced(percent));
  }

  @Override
  public void info(String text) {
    send(new Notice.Info(text));
  }

  @Override
  public void warn(String text) {
    send(new Notice.Warning(text));
  }

  @Override
  public void progress(List<StageProgress> stages) {
    send(new Notice.Progress(List.copyOf(stages)));
  }

  @Override
  public Cancellation cancellation() {
    return cancellation;
  }
}
