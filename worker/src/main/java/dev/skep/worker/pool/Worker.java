package dev.skep.worker.pool;

import static dev.skep.worker.pool.Futures.completesWithin;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.worker.wire.RemoteBackend;
import dev.skep.worker.wire.WorkerEndpoint;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Supervises one worker process, on a thread of its own: it starts the process, waits until it is
 * retired or dies, and cleans up after it.
 */
public final class Worker implements WorkerEndpoint {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final AtomicInteger NUMBERS = new AtomicInteger();
  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("worker"));
  private static final Duration TICK = Duration.ofMillis(250);

  /** A connection breaks a moment before its process is seen to have ended. */
  private static final Duration EXIT_DELAY = Duration.ofSeconds(5);

  private final String name = "worker-" + NUMBERS.incrementAndGet();
  private final Instant created = Instant.now();
  private final LaunchSpec launch;
  private final String tag;
  private final WorkerProcess process;
  private final WorkerApplication application;
  private final LeaseCounter leases = new LeaseCounter();
  private final RemoteBackend backend = new RemoteBackend(this);
  private final CompletableFuture<Void> ready = new CompletableFuture<>();
  private final CompletableFuture<String> endReason = new CompletableFuture<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  private Worker(LaunchSpec launch, String runTag) {
    this.launch = launch;
    this.tag = runTag + "-" + name;
    this.process = new WorkerProcess(name, launch, List.of(runTag, tag));
    this.application = new WorkerApplication(launch, tag);
  }

  /**
   * Starts a worker in the background, and returns its first lease. The start is abandoned if every
   * lease is closed before the worker is ready.
   */
  static BackendLease start(LaunchSpec launch, String runTag) {
    Worker worker = new Worker(launch, runTag);
    BackendLease first = worker.tryLease().orElseThrow();
    THREADS.execute(worker::live);
    return first;
  }

  /** Takes a lease on the worker; empty if it is ending. */
  Optional<BackendLease> tryLease() {
    if (process.whenExited().isDone() || !leases.tryAcquire()) {
      return Optional.empty();
    }
    Runnable releaseParent = launch.parent().map(Worker::lease).orElse(() -> {});
    AtomicBoolean released = new AtomicBoolean();
    return Optional.of(
        new BackendLease(
            backend,
            launch.tenant(),
            Optional.of(this),
            () -> {
              if (!released.getAndSet(true)) {
                leases.release();
                releaseParent.run();
              }
            }));
  }

  boolean isReady() {
    return ready.isDone() && !ready.isCompletedExceptionally();
  }

  /** Whether the worker has started, and is not ending. */
  boolean isServing() {
    return isReady() && !process.whenExited().isDone() && !leases.whenRetired().isDone();
  }

  /** Waits until the worker serves, and logs what it is waiting for. */
  void awaitReady(StatementMonitor monitor) {
    String told = "";
    while (!completesWithin(TICK, ready)) {
      monitor.cancellation().throwIfCancelled();
      String status = application.status().orElse("Waiting for " + name + " to start");
      if (!status.equals(told)) {
        monitor.info(status);
        told = status;
      }
    }
    Futures.join(ready);
  }

  /** Says in a statement's log where it runs. */
  public void logPlacement(StatementMonitor monitor) {
    Allocation allocation = launch.allocation();
    monitor.info(
        "Running in %s (process %d), with %d MB of driver memory and %d MB of overhead"
            .formatted(name, process.pid(), allocation.heapMb(), allocation.overheadMb()));
    application.description().forEach(monitor::info);
  }

  WorkerSummary summary(String owner) {
    return new WorkerSummary(
        name,
        launch.tenant(),
        owner,
        state(),
        created,
        process.pidIfStarted(),
        launch.allocation(),
        application.summary());
  }

  private WorkerSummary.State state() {
    if (leases.whenRetired().isDone()) {
      return WorkerSummary.State.ENDING;
    } else if (!isReady()) {
      return WorkerSummary.State.STARTING;
    }
    return leases.idleTime().isPresent() ? WorkerSummary.State.IDLE : WorkerSummary.State.BUSY;
  }

  Optional<WorkerProvisioner> provisioner() {
    return launch.provisioner();
  }

  LeaseCounter leases() {
    return leases;
  }

  /** Completes when the process and its applications are gone. */
  CompletableFuture<Void> whenEnded() {
    return ended;
  }

  @Override
  public Socket connect() throws IOException {
    return process.connect();
  }

  @Override
  public Runnable lease() {
    // The connection that waits for the start takes no lease, or a start could never be abandoned.
    return isReady() ? tryLease().map(BackendLease::release).orElse(() -> {}) : () -> {};
  }

  @Override
  public Runnable markStuck() {
    leases.addStuck(1);
    return () -> leases.addStuck(-1);
  }

  /**
   * Asks YARN whether the application has ended. When it is killed, a statement can fail for lack
   * of executors before the worker learns why.
   */
  @Override
  public Optional<String> findDeeperCause() {
    return (isReady() ? application.describeEnd() : Optional.<String>empty())
        .map(
            end -> {
              leases.retire(end);
              return endReason.join();
            });
  }

  @Override
  public String explainLoss(IOException cause) {
    return completesWithin(EXIT_DELAY, CompletableFuture.anyOf(process.whenExited(), endReason))
        ? endReason.join()
        : "The connection to " + name + " broke: " + cause;
  }

  private void live() {
    try {
      start();
      ready.complete(null);
      serve();
      endReason.complete(describeEnd());
    } catch (RuntimeException | Error e) {
      SkepException error = SkepException.from(e);
      endReason.complete(error.getMessage());
      // Retire it before failing the statement, so that the next statement starts a new worker.
      leases.retire("could not start");
      ready.completeExceptionally(error);
    } finally {
      cleanUp();
    }
  }

  private void start() {
    application.requirePossible();
    process.start();
    LOG.info(
        "Started {} of tenant '{}' as process {}, with {}",
        name,
        launch.tenant().name(),
        process.pid(),
        new TreeMap<>(launch.allocation().spark()));
    CompletableFuture<Void> started =
        process.whenListening().thenRunAsync(backend::awaitStart, THREADS);
    CompletableFuture<?> settled = CompletableFuture.anyOf(started, process.whenExited());
    while (!completesWithin(TICK, settled)) {
      leases.retireIfIdleFor(Duration.ZERO, "was given up, since no statement waits for it");
      if (isOver()) {
        throw new SkepException(ErrorCode.EXECUTION, describeEnd());
      }
      application.watchStart();
    }
    if (process.whenExited().isDone()) {
      throw new SkepException(ErrorCode.EXECUTION, describeEnd());
    }
    try {
      Futures.join(started);
    } catch (SkepException e) {
      throw application.explainFailedStart(e);
    }
    application.refresh();
  }

  private void serve() {
    Duration idleTimeout = launch.tenant().settings().get(WorkerSettings.IDLE_TIMEOUT);
    CompletableFuture<?> over = CompletableFuture.anyOf(leases.whenRetired(), process.whenExited());
    while (!completesWithin(TICK, over) && !isOver()) {
      leases.retireIfAllStuck("ended, since it ran only cancelled statements that did not stop");
      if (!launch.warm() && idleTimeout.compareTo(Duration.ZERO) > 0) {
        leases.retireIfIdleFor(idleTimeout, "ended after being idle");
      }
    }
  }

  private boolean isOver() {
    if (launch.parent().filter(parent -> parent.endReason.isDone()).isPresent()) {
      leases.retire("ended with its home worker");
    }
    return leases.whenRetired().isDone();
  }

  private String describeEnd() {
    if (process.whenExited().isDone()) {
      leases.retire(process.describeExit(application::describeEnd));
    }
    return "The worker (" + name + ") " + leases.whenRetired().join();
  }

  private void cleanUp() {
    try {
      LOG.info("{}", endReason.join());
      process.stop();
      application.end();
    } catch (RuntimeException e) {
      LOG.warn("Could not clean up after {}. {}", name, e.getMessage());
    } finally {
      ended.complete(null);
    }
  }
}
