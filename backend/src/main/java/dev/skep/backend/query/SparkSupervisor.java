package dev.skep.backend.query;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a live Spark context in this JVM, by replacing each one that dies. */
public final class SparkSupervisor implements AutoCloseable {
  /** Runs the start of the first context, so that failures of its threads are noticed. */
  public static final Executor STARTER =
      work -> SparkVitals.newThread(work, "skep-spark-start").start();

  private static final Logger LOG = LoggerFactory.getLogger(SparkSupervisor.class);
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(250);
  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(10);
  private static final Duration WAIT_STEP = Duration.ofMillis(20);

  /** How long a statement waits for a context that fails to start. */
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Supplier<SparkSessions> starter;
  private final Thread watchdog = SparkVitals.newThread(this::watch, "skep-spark-watchdog");
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Set<StatementSpark> running = ConcurrentHashMap.newKeySet();
  private volatile SparkSessions current;
  private volatile @Nullable Throwable startFailure;

  private SparkSupervisor(SparkSessions first, Supplier<SparkSessions> starter) {
    this.current = first;
    this.starter = starter;
  }

  /** Takes over the first context. The starter makes each later one. */
  public static SparkSupervisor of(SparkSessions first, Supplier<SparkSessions> starter) {
    SparkSupervisor supervisor = new SparkSupervisor(first, starter);
    supervisor.watchdog.start();
    return supervisor;
  }

  /** Whether the context is dead, and the next has not started yet. */
  public boolean isRestarting() {
    return current.vitals().check().isPresent();
  }

  /** Returns the live context, and waits if it is being replaced. */
  SparkSessions await(Cancellation cancellation) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    SparkSessions found = current;
    while (found.vitals().quickCheck().isPresent()) {
      cancellation.throwIfCancelled();
      if (isJvmStopping()) {
        throw new SkepException(ErrorCode.EXECUTION, "Spark has stopped, since the JVM is exiting");
      }
      Throwable failure = startFailure;
      if (failure != null && System.nanoTime() > deadline) {
        throw SkepException.couldNot("start Spark again", failure);
      }
      Uninterruptibles.sleepUninterruptibly(WAIT_STEP);
      found = current;
    }
    return found;
  }

  /** Does a statement's work, and meanwhile frees it from any wait inside a dead context. */
  <T> T watching(StatementSpark statement, Supplier<T> work) {
    running.add(statement);
    try {
      return work.get();
    } finally {
      running.remove(statement);
    }
  }

  private void watch() {
    Duration pause = CHECK_INTERVAL;
    while (!Uninterruptibles.awaitUninterruptibly(closed, pause)) {
      pause =
          revive()
              ? CHECK_INTERVAL
              : Collections.min(List.of(pause.multipliedBy(2), LONGEST_BACKOFF));
    }
  }

  /** Returns false if the context is dead and no other would start. */
  private boolean revive() {
    try {
      Optional<String> fault = current.vitals().check();
      if (fault.isPresent() && !isJvmStopping()) {
        LOG.warn("Starting Spark again, because {}", fault.get());
        current = current.replacedBy(starter);
        startFailure = null;
        LOG.info("Spark is running again");
      }
      running.forEach(StatementSpark::interruptIfStranded);
      return true;
    } catch (Throwable e) {
      // This includes a shortage of memory, which may be why the context died.
      startFailure = e;
      LOG.error("Could not start Spark again", e);
      return false;
    }
  }

  /** Spark stops itself from a hook of Hadoop's when the JVM begins to exit. */
  private static boolean isJvmStopping() {
    return ShutdownHookManager.get().isShutdownInProgress();
  }

  @Override
  public void close() {
    closed.countDown();
    Uninterruptibles.joinUninterruptibly(watchdog);
    current.close();
  }
}
