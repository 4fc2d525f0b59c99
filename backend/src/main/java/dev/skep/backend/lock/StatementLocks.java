package dev.skep.backend.lock;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.Threads;
import dev.skep.api.lock.Lock;
import dev.skep.api.lock.LockRequest;
import dev.skep.api.lock.LockService;
import dev.skep.api.lock.LockSettings;
import dev.skep.api.settings.Settings;
import dev.skep.backend.command.Requirements;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Runs one statement under its locks. They end with the run and not with the statement's scope. A
 * query that takes locks has spooled all of its rows by then, so a client that fetches slowly, or
 * never closes its result, holds up nobody.
 */
public final class StatementLocks {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  private static final Executor RELEASES =
      CompletableFuture.delayedExecutor(
          2, TimeUnit.SECONDS, Executors.newCachedThreadPool(Threads.named("lock-release")));

  private final Supplier<LockService> service;
  private final LockScheme scheme;
  private final LockChoice choice;
  private final String operation;
  private final StatementRequest request;
  private final Settings settings;
  private final StatementMonitor monitor;
  private volatile boolean lost;

  StatementLocks(
      Supplier<LockService> service,
      LockScheme scheme,
      LockChoice choice,
      String operation,
      StatementRequest request,
      StatementMonitor monitor) {
    this.service = service;
    this.scheme = scheme;
    this.choice = choice;
    this.operation = operation;
    this.request = request;
    this.settings = request.session().settings();
    this.monitor = monitor;
  }

  public Set<Lock> neededFor(Requirements requirements) {
    return choice.of(requirements);
  }

  /**
   * Waits for the locks, runs the statement, and releases them however it ends.
   *
   * @param planning plans the statement while the locks are held, and returns what it requires then
   */
  public <T> T run(Set<Lock> expected, Supplier<Requirements> planning, Supplier<T> execution) {
    Set<Lock> wanted = new HashSet<>(expected);
    Optional<T> result;
    do {
      // A partition may have been added meanwhile. Asking for its lock while holding the others
      // could deadlock, so all are asked for afresh.
      result =
          holding(
              Set.copyOf(wanted),
              () ->
                  wanted.addAll(neededFor(planning.get()))
                      ? Optional.empty()
                      : Optional.of(execution.get()));
    } while (result.isEmpty());
    return result.get();
  }

  private <T> T holding(Set<Lock> locks, Supplier<T> work) {
    LockService.Ticket ticket =
        service
            .get()
            .request(
                new LockRequest(
                    locks,
                    request.queryId(),
                    request.session().user(),
                    operation,
                    settings.get(LockSettings.TIMEOUT),
                    this::stopForLoss));
    FutureTask<?> release = new FutureTask<>(ticket::close, null);
    try {
      await(ticket);
      // A cancelled statement can change nothing, so it needs no locks even if it cannot stop.
      monitor.cancellation().onCancel(() -> RELEASES.execute(release));
      return work.get();
    } catch (SkepException e) {
      throw lost && e.code() == ErrorCode.CANCELLED
          ? new SkepException(
              ErrorCode.LOCK,
              "The statement lost its locks, which may have timed out, and has changed nothing",
              e)
          : e;
    } finally {
      release.run();
    }
  }

  /** A statement that has begun to commit cannot be stopped, and finishes. */
  private void stopForLoss() {
    lost = true;
    monitor.cancellation().cancel();
  }

  private void await(LockService.Ticket ticket) {
    if (ticket.tryAcquire()) {
      return;
    }
    monitor.info("Waiting for locks that another statement holds");
    CountDownLatch cancelled = new CountDownLatch(1);
    monitor.cancellation().onCancel(cancelled::countDown);
    long limit = scheme.waitLimit(settings).toMillis();
    long start = System.nanoTime();
    long pause = FIRST_PAUSE_MILLIS;
    do {
      long waited = Duration.ofNanos(System.nanoTime() - start).toMillis();
      if (waited >= limit) {
        throw timedOut(waited);
      }
      if (Uninterruptibles.awaitUninterruptibly(
          cancelled, Math.min(pause, limit - waited), TimeUnit.MILLISECONDS)) {
        monitor.cancellation().throwIfCancelled();
      }
      pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
    } while (!ticket.tryAcquire());
  }

  private SkepException timedOut(long millis) {
    return new SkepException(
        ErrorCode.LOCK,
        scheme == LockScheme.ZOOKEEPER
            ? "Locks on the underlying objects cannot be acquired, retry after some time."
            : "Lock acquisition for %s timed out after %dms.".formatted(request.queryId(), millis));
  }
}
