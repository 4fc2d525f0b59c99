package dev.skep.backend.query;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.executor.Executor;
import org.apache.spark.scheduler.DAGScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.local.LocalEndpoint;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.util.Utils$;

/** Removes what is left of a dead Spark context, so that another can start in the same JVM. */
final class SparkTeardown {
  private static final Duration LONGEST_STOP = Duration.ofSeconds(5);
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(20);

  /** A thread inside one of these classes runs a task, or waits for a job. */
  private static final Set<String> JOB_CODE =
      Set.of(
          "org.apache.spark.executor.Executor$TaskRunner",
          DAGScheduler.class.getName(),
          AdaptiveSparkPlanExec.class.getName());

  /** How many tasks and broadcasts a statement that has not noticed yet may still number. */
  private static final long SPARE_IDS = 1_000_000;

  private final SparkContext context;
  private final List<Executor> executors;
  private final AtomicLong taskIds;
  private final AtomicLong broadcastIds;

  /** Call while the context lives, since a stopped one has let go of its scheduler. */
  SparkTeardown(SparkContext context) {
    this.context = context;
    this.executors = localExecutors(context);
    this.taskIds = ((TaskSchedulerImpl) context.taskScheduler()).nextTaskId();
    this.broadcastIds =
        (AtomicLong) SparkVitals.field(context.env().broadcastManager(), "nextBroadcastId");
  }

  /** Returns the one executor of a local context, and none on YARN. */
  private static List<Executor> localExecutors(SparkContext context) {
    Object dispatcher = SparkVitals.field(context.env().rpcEnv(), "dispatcher");
    return ((Map<?, ?>) SparkVitals.field(dispatcher, "endpointRefs"))
        .keySet().stream()
            .filter(LocalEndpoint.class::isInstance)
            .map(
                endpoint ->
                    ((LocalEndpoint) endpoint)
                        .org$apache$spark$scheduler$local$LocalEndpoint$$executor())
            .toList();
  }

  /** Stops the context. Spark's own stop may hang or give up halfway, so it is not relied on. */
  void run() {
    // If another thread has begun the stop, this call returns while that one is still at work.
    finishOrAbandon(context::stop, () -> SparkContext$.MODULE$.getActive().isEmpty());
    finishOrAbandon(context.env()::stop, () -> true);
    // An executor that missed the order to stop would end the JVM after sixty failed heartbeats.
    executors.forEach(executor -> finishOrAbandon(executor::stop, () -> true));
    SparkContext$.MODULE$.clearActiveContext();
    Utils$.MODULE$.clearLocalRootDirs();
    // A job that reached the scheduler as it died is never answered. No other context runs yet, so
    // every such thread works for this one.
    Thread.getAllStackTraces()
        .forEach(
            (thread, stack) -> {
              if (Stream.of(stack).anyMatch(frame -> JOB_CODE.contains(frame.getClassName()))) {
                thread.interrupt();
              }
            });
    ThreadUtils.getAllThreads().forEach(this::disinherit);
  }

  /**
   * A thread that a library starts inherits the active Spark session, and would keep its context on
   * the heap for as long as it lives. Skep's own threads inherit none, and may still be using
   * theirs.
   */
  private void disinherit(Thread thread) {
    Object locals = SparkVitals.field(thread, "inheritableThreadLocals");
    if (locals == null || thread.getName().startsWith("skep-")) {
      return;
    }
    for (Object entry : (Object[]) SparkVitals.field(locals, "table")) {
      if (entry != null
          && SparkVitals.field(entry, "value") instanceof SparkSession session
          && context.equals(session.sparkContext())) {
        try {
          FieldUtils.writeField(entry, "value", null, true);
        } catch (IllegalAccessException e) {
          throw new IllegalStateException(e);
        }
      }
    }
  }

  private static void finishOrAbandon(Runnable stop, BooleanSupplier isComplete) {
    Thread stopping = SparkVitals.newThread(stop, "skep-spark-stop");
    stopping.start();
    long deadline = System.nanoTime() + LONGEST_STOP.toNanos();
    while ((stopping.isAlive() || !isComplete.getAsBoolean()) && System.nanoTime() < deadline) {
      Uninterruptibles.sleepUninterruptibly(CHECK_INTERVAL);
    }
  }

  /**
   * Makes the next context count on from this one. A task that outlives its context reaches the new
   * one through a static field, where its files and blocks must not pass for those of a new task.
   */
  void passIdsTo(SparkTeardown next) {
    next.taskIds.set(taskIds.get() + SPARE_IDS);
    next.broadcastIds.set(broadcastIds.get() + SPARE_IDS);
  }
}
