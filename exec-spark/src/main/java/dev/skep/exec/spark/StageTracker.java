package dev.skep.exec.spark;

import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.compiler.engine.Execution;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.scheduler.TaskInfo;

/**
 * Counts one statement's tasks, for its progress bar and log, and to know when they have all ended.
 */
final class StageTracker {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final int IN_PLACE = -1;

  private final StatementMonitor monitor;
  private final Runnable stopJobs;
  private final Optional<JobCounters> counters;
  private final Map<Integer, StageProgress> stages = new LinkedHashMap<>();
  private final Map<Integer, StageWeights.Stage> weighed = new HashMap<>();
  private final StageWeights weights;
  private final ExecutorUsage executors = new ExecutorUsage();
  private final Set<Integer> unfinished = new HashSet<>();
  private int percent;

  StageTracker(String group, Execution execution, Runnable stopJobs) {
    this.monitor = execution.monitor();
    this.weights = StageWeights.of(execution);
    this.counters = monitor.counterObserver().map(observer -> new JobCounters(group, observer));
    this.stopJobs = stopJobs;
    monitor.measured(executors::read);
  }

  ExecutorUsage executors() {
    return executors;
  }

  synchronized void stageStarted(StageInfo stage) {
    // Spark refuses a cancelled group's later jobs, but not adaptive execution's shuffle stages.
    if (monitor.cancellation().isCancelled()) {
      stopJobs.run();
    }
    unfinished.add(stage.stageId());
    weighed.putIfAbsent(stage.stageId(), weights.describe(stage));
    stages.putIfAbsent(stage.stageId(), new StageProgress(nextName(), stage.numTasks(), 0, 0, 0));
    publish();
  }

  synchronized void taskStarted(int stage, TaskInfo task) {
    executors.taskStarted(task);
    count(stage, 0, 1, 0);
  }

  Optional<JobCounters> counters() {
    return counters;
  }

  synchronized void taskEnded(SparkListenerTaskEnd event) {
    TaskInfo task = event.taskInfo();
    executors.taskEnded(event);
    if (task.successful()) {
      counters.ifPresent(totals -> totals.add(event.taskMetrics()));
    }
    count(event.stageId(), task.successful() ? 1 : 0, -1, task.failed() ? 1 : 0);
    StageProgress progress = stages.get(event.stageId());
    if (progress != null) {
      weighed.computeIfPresent(
          event.stageId(), (id, stage) -> stage.withCompleted(progress.completed()));
    }
    int estimate = weights.percentDone(weighed.values());
    if (estimate > percent) {
      percent = estimate;
      monitor.advanced(estimate);
    }
  }

  synchronized void stageEnded(StageInfo stage) {
    unfinished.remove(stage.stageId());
    StageProgress progress = stages.get(stage.stageId());
    if (progress != null && stage.failureReason().isEmpty()) {
      logDone(progress);
    }
    notifyAll();
  }

  /** Notes the task that the scheduler never saw. */
  synchronized void ranInPlace(TaskMetrics metrics) {
    counters.ifPresent(totals -> totals.add(metrics));
    StageProgress progress = new StageProgress(nextName(), 1, 1, 0, 0);
    stages.put(IN_PLACE, progress);
    publish();
    logDone(progress);
  }

  private String nextName() {
    return "Stage-" + (stages.size() + 1);
  }

  private void logDone(StageProgress stage) {
    monitor.info(stage.name() + " map = 100%, reduce = 100%");
  }

  private void count(int stage, int completed, int running, int failed) {
    stages.computeIfPresent(
        stage,
        (id, old) ->
            new StageProgress(
                old.name(),
                old.total(),
                Math.min(old.total(), old.completed() + completed),
                old.running() + running,
                old.failed() + failed));
    publish();
    notifyAll();
  }

  private void publish() {
    monitor.progress(List.copyOf(stages.values()));
  }

  synchronized boolean isIdle() {
    return unfinished.isEmpty() && stages.values().stream().noneMatch(stage -> stage.running() > 0);
  }

  /**
   * A killed task can still create a file, so its directory may be removed only after it has ended.
   */
  synchronized void awaitIdle() {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    try {
      while (!isIdle()) {
        long remaining = deadline - System.nanoTime();
        if (remaining <= 0) {
          monitor.warn(
              "Some tasks have not stopped after " + LONGEST_WAIT.toSeconds() + " seconds");
          return;
        }
        TimeUnit.NANOSECONDS.timedWait(this, remaining);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
