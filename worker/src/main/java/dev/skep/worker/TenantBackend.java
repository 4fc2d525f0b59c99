package dev.skep.worker;

import dev.skep.api.backend.Backend;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.Hosting;
import dev.skep.api.backend.Placement;
import dev.skep.api.backend.SmallJobs;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.sql.parser.statement.ParsedStatement;
import dev.skep.worker.pool.BackendLease;
import dev.skep.worker.pool.TenantDefinition;
import dev.skep.worker.pool.WorkerSummary;
import dev.skep.worker.wire.WorkerGoneException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Sends each of a tenant's statements to its session's {@link TenantProcess} or, if it runs Spark
 * jobs that need one, to a Spark worker.
 */
final class TenantBackend implements Backend {
  /**
   * A client cannot cancel a metadata call, so the call waits only this long for a worker to start.
   */
  private static final Duration CATALOG_TIMEOUT = Duration.ofMinutes(5);

  private final TenantProcess.Shared sharedProcess;
  private final UserWorkers userWorkers;
  private final SparkWorkers sparkWorkers;
  private final Predicate<Settings> usesSpark;

  /**
   * Sessions that closed while their worker was not running. Their files are removed when it next
   * starts, since that alone is not worth starting it for.
   */
  private final Queue<SessionState> unreleased = new ConcurrentLinkedQueue<>();

  TenantBackend(
      TenantProcess.Shared sharedProcess,
      UserWorkers userWorkers,
      SparkWorkers sparkWorkers,
      Predicate<Settings> usesSpark) {
    this.sharedProcess = sharedProcess;
    this.userWorkers = userWorkers;
    this.sparkWorkers = sparkWorkers;
    this.usesSpark = usesSpark;
  }

  List<WorkerSummary> workerSummaries() {
    return Stream.concat(userWorkers.summaries().stream(), sparkWorkers.summaries().stream())
        .toList();
  }

  TenantDefinition tenant() {
    return sharedProcess.tenant();
  }

  private TenantProcess processOf(SessionState session) {
    return userWorkers.processOf(session, sharedProcess);
  }

  @Override
  public CompiledStatement prepare(StatementRequest request, StatementMonitor monitor) {
    return retryIfGone(() -> route(request, monitor));
  }

  private CompiledStatement route(StatementRequest request, StatementMonitor monitor) {
    TenantProcess process = processOf(request.session());
    try (BackendLease processLease =
        process.ifReady().orElseGet(() -> startProcess(process, request, monitor))) {
      Optional<SparkWorkers.Key> key = SparkWorkers.keyOf(request.session(), processLease);
      Placement placement =
          place(request, process.jvm(), processLease.backend().hosting(), key, monitor);
      monitor.placed(placement);
      StatementRequest placed = request.placed(placement);
      // A plain EXPLAIN only reports the placement.
      if (placement.jvm() != Placement.Jvm.SPARK_WORKER || !request.statement().runsJobs()) {
        return processLease.backend().prepare(placed, monitor);
      }
      try (BackendLease lease = sparkWorker(key.orElseThrow(), request, processLease, monitor)) {
        CompiledStatement statement = lease.backend().prepare(placed, monitor);
        lease.worker().orElseThrow().logPlacement(monitor);
        return statement;
      }
    }
  }

  /**
   * Chooses between the session's own process and a Spark worker. A worker that is already running
   * gets every statement that might have Spark jobs. A new one is started only after a trial
   * compilation has found such a job.
   *
   * @param key names the worker that the session's Spark jobs need, if they need one
   */
  private Placement place(
      StatementRequest request,
      Placement.Jvm own,
      Hosting hosting,
      Optional<SparkWorkers.Key> key,
      StatementMonitor monitor) {
    Settings settings = request.session().settings();
    ParsedStatement statement = ParsedStatement.of(request);
    if (!usesSpark.test(settings)) {
      return new Placement(own, "the session's engine needs no other process");
    } else if (key.isEmpty()) {
      return new Placement(own, "the session asks for no other resources");
    } else if (!statement.runsJobs() && !statement.explainsJobs()) {
      return new Placement(own, "the statement reads no table");
    } else if (!settings.get(SmallJobs.STAY_LOCAL) && sparkWorkers.isReady(key.get())) {
      return new Placement(Placement.Jvm.SPARK_WORKER, "the session's worker is running");
    }
    return hosting.needsWorker(request, monitor)
        ? new Placement(
            Placement.Jvm.SPARK_WORKER, "the plan needs the resources that the session asks for")
        : new Placement(own, "the plan has too little work for a worker");
  }

  private BackendLease sparkWorker(
      SparkWorkers.Key key,
      StatementRequest request,
      BackendLease processLease,
      StatementMonitor monitor) {
    return sparkWorkers
        .ifReady(key)
        .orElseGet(
            () -> {
              monitor.delayed(request.statement());
              return sparkWorkers.await(key, request.session().settings(), processLease, monitor);
            });
  }

  private BackendLease startProcess(
      TenantProcess process, StatementRequest request, StatementMonitor monitor) {
    monitor.delayed(request.statement());
    return awaitProcess(process, monitor);
  }

  private BackendLease awaitProcess(TenantProcess process, StatementMonitor monitor) {
    BackendLease started = process.await(monitor);
    try {
      for (SessionState closed : List.copyOf(unreleased)) {
        if (processOf(closed).equals(process) && unreleased.remove(closed)) {
          started.backend().release(closed);
        }
      }
      return started;
    } catch (RuntimeException e) {
      started.close();
      throw e;
    }
  }

  /**
   * Starts the workers that a session with default settings needs, unless other workers would have
   * to end to make room. With impersonation only the tenant's home worker is started, since the
   * users are not known yet.
   */
  void warm() {
    if (!sharedProcess.hasRoom()) {
      return;
    }
    StatementMonitor nobody = StatementMonitor.silent(new Cancellation());
    try (BackendLease processLease = awaitProcess(sharedProcess, nobody)) {
      Settings defaults = processLease.tenant().settings();
      SparkWorkers.keyOf(SessionState.open("", "", defaults), processLease)
          .filter(key -> key.owner().isEmpty() && sparkWorkers.hasRoomFor(key))
          .ifPresent(key -> sparkWorkers.await(key, defaults, processLease, nobody).close());
    }
  }

  @Override
  public CatalogBrowser browse(SessionState session) {
    TenantProcess process = processOf(session);
    // A user's jars must not be loaded where the server's identity is.
    return process.equals(sharedProcess)
        ? browse(process, session)
        : new ImpersonatedCatalog(
            () -> browse(sharedProcess, session.withResources(List.of())),
            () -> browse(process, session));
  }

  private CatalogBrowser browse(TenantProcess process, SessionState session) {
    try (BackendLease processLease =
        process.ifReady().orElseGet(() -> startProcessForCatalog(process))) {
      return processLease.backend().browse(session);
    }
  }

  private BackendLease startProcessForCatalog(TenantProcess process) {
    Cancellation timeout = new Cancellation();
    CompletableFuture.delayedExecutor(CATALOG_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
        .execute(timeout::cancel);
    try {
      return awaitProcess(process, StatementMonitor.silent(timeout));
    } catch (SkepException e) {
      throw timeout.isCancelled()
          ? new SkepException(
              ErrorCode.REFUSED,
              "The session's worker has not started within "
                  + CATALOG_TIMEOUT.toSeconds()
                  + " s; "
                  + process.limit().key()
                  + " may be too low")
          : e;
    }
  }

  @Override
  public void release(SessionState session) {
    sparkWorkers.release(session);
    Optional<BackendLease> running = processOf(session).ifReady();
    if (running.isPresent()) {
      try (BackendLease processLease = running.get()) {
        processLease.backend().release(session);
      }
    } else if (!session.temporary().tables().isEmpty() || !session.resources().isEmpty()) {
      unreleased.add(session);
    }
  }

  /**
   * Tries once more if the worker had died, which may have happened too recently for its pool to
   * know.
   */
  private static <T> T retryIfGone(Supplier<T> attempt) {
    try {
      return attempt.get();
    } catch (WorkerGoneException e) {
      return attempt.get();
    }
  }

  @Override
  public void close() {
    try (userWorkers) {
      sparkWorkers.close();
    }
  }
}
