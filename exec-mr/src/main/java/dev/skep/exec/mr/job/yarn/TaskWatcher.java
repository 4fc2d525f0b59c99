package dev.skep.exec.mr.job.yarn;

import static java.util.Objects.requireNonNullElseGet;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.exec.mr.job.JobProgress;
import dev.skep.exec.mr.job.TaskErrors;
import java.io.IOException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.mapred.TIPStatus;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a job's tasks through its application master. Failures are collected as they happen,
 * since a cluster need not have a history server.
 */
final class TaskWatcher {
  private static final Logger LOG = LoggerFactory.getLogger(TaskWatcher.class);
  private static final int EVENTS_PER_CALL = 1000;
  private static final Pattern TASK_ID = Pattern.compile("task_\\d+_\\d+_[mr]_\\d+");

  /**
   * A report on every task is costly for a large job, so it is asked for only on every so many
   * polls.
   */
  private static final int TASKS_PER_POLL = 500;

  private final Job job;
  private final ResourceManager cluster;
  private final StatementMonitor monitor;
  private final Map<TaskID, SkepException> lastFailures = new HashMap<>();
  private final Map<TaskType, Integer> failedAttempts = new EnumMap<>(TaskType.class);
  private int eventsSeen;
  private int polls;
  private @Nullable JobProgress progress;

  TaskWatcher(Job job, ResourceManager cluster, StatementMonitor monitor) {
    this.job = job;
    this.cluster = cluster;
    this.monitor = monitor;
  }

  JobProgress progress() {
    return progress != null
        ? progress
        : new JobProgress(
            JobProgress.Phase.waiting(mapCount()),
            JobProgress.Phase.waiting(job.getNumReduceTasks()));
  }

  /** An application master that does not answer is no failure: YARN may start another. */
  void poll() throws InterruptedException {
    try {
      readEvents();
      if (polls++ % (1 + (mapCount() + job.getNumReduceTasks()) / TASKS_PER_POLL) == 0) {
        progress =
            new JobProgress(
                phase(TaskType.MAP, progress().map()), phase(TaskType.REDUCE, progress().reduce()));
      }
    } catch (IOException e) {
      LOG.debug("No news of {}", job.getJobID(), e);
    }
  }

  /** Empty if the application master has gone and there is no history server. */
  Counters counters() throws InterruptedException {
    try {
      return requireNonNullElseGet(cluster.call(job::getCounters), Counters::new);
    } catch (IOException e) {
      LOG.info("No counters for {}", job.getJobID(), e);
      return new Counters();
    }
  }

  /** The failure of the task that a failed job's diagnostics blame. */
  Optional<SkepException> causeOf(String diagnostics) throws IOException, InterruptedException {
    poll();
    Matcher blamed = TASK_ID.matcher(diagnostics);
    if (!blamed.find()) {
      return Optional.empty();
    }
    TaskID task = TaskID.forName(blamed.group());
    return lastFailures.containsKey(task)
        ? Optional.of(lastFailures.get(task))
        : TaskErrors.read(job.getConfiguration(), new TaskAttemptID(task, 0));
  }

  private void readEvents() throws IOException, InterruptedException {
    TaskCompletionEvent[] events;
    do {
      events = cluster.call(() -> job.getTaskCompletionEvents(eventsSeen, EVENTS_PER_CALL));
      for (TaskCompletionEvent event : events) {
        if (event.getStatus() == TaskCompletionEvent.Status.FAILED
            || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
          attemptFailed(event.getTaskAttemptId());
        }
        eventsSeen++;
      }
    } while (events.length == EVENTS_PER_CALL);
  }

  private void attemptFailed(TaskAttemptID attempt) throws IOException, InterruptedException {
    SkepException cause = TaskErrors.read(job.getConfiguration(), attempt).orElse(null);
    if (cause == null) {
      String[] diagnostics = cluster.call(() -> job.getTaskDiagnostics(attempt));
      cause =
          new SkepException(
              ErrorCode.EXECUTION, withoutStackFrames(String.join("\n", diagnostics)));
    }
    lastFailures.put(attempt.getTaskID(), cause);
    failedAttempts.merge(attempt.getTaskType(), 1, Integer::sum);
    monitor.warn(attempt + " failed: " + cause.getMessage());
  }

  private static String withoutStackFrames(String text) {
    return text.lines()
        .filter(line -> !line.isBlank() && !line.startsWith("\t"))
        .distinct()
        .limit(5)
        .collect(Collectors.joining("; "));
  }

  private JobProgress.Phase phase(TaskType type, JobProgress.Phase before)
      throws IOException, InterruptedException {
    TaskReport[] tasks = cluster.call(() -> job.getTaskReports(type));
    if (tasks.length == 0) {
      return before;
    }
    int completed = 0;
    int running = 0;
    float work = 0;
    for (TaskReport task : tasks) {
      completed += task.getCurrentStatus() == TIPStatus.COMPLETE ? 1 : 0;
      running += task.getCurrentStatus() == TIPStatus.RUNNING ? 1 : 0;
      work += task.getProgress();
    }
    return new JobProgress.Phase(
        tasks.length,
        completed,
        running,
        failedAttempts.getOrDefault(type, 0),
        work / tasks.length);
  }

  private int mapCount() {
    return job.getConfiguration().getInt(MRJobConfig.NUM_MAPS, 0);
  }
}
