package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.runtime.StatementThread;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.exec.mr.job.JobProgress;
import dev.skep.exec.mr.job.WithheldSettings;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of one local job share: their progress, the first failure, and the order to stop.
 */
public final class LocalTasks {
  /** Hadoop makes a task's objects by reflection, so they find their job by its id. */
  private static final Map<String, LocalTasks> JOBS = new ConcurrentHashMap<>();

  /** The runner copies the job's configuration for every task before it starts the first. */
  private static final long TASK_BYTES = 32 << 10;

  /** A task's own code. */
  interface Work {
    void run() throws IOException, InterruptedException;
  }

  private record Attempt(TaskType type, Task.TaskReporter reporter, List<Closeable> resources) {}

  private final Job job;
  private final int mapCount;
  private final Reservation configurations;
  private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
  private final CurrentStatement statement =
      CurrentStatement.find().orElseGet(() -> new CurrentStatement(new Cancellation()));

  /** Each of the runner's threads, and the last task that it began. */
  private final Map<Thread, Attempt> attempts = new ConcurrentHashMap<>();

  private final Map<Thread, Attempt> working = new HashMap<>();
  private final Map<TaskType, Integer> completed = new EnumMap<>(TaskType.class);
  private @Nullable Throwable failure;
  private @Nullable TaskType failedPhase;
  private volatile boolean stopped;

  private LocalTasks(Job job, int mapCount) {
    this.job = job;
    this.mapCount = mapCount;
    long count = (long) mapCount + job.getNumReduceTasks();
    this.configurations = memory().reserve("a job of " + count + " tasks");
    configurations.grow(count * TASK_BYTES);
  }

  static LocalTasks register(Job job, int mapCount) {
    LocalTasks tasks = new LocalTasks(job, mapCount);
    JOBS.put(job.getJobID().toString(), tasks);
    return tasks;
  }

  /** Empty unless the job runs in this JVM's local runner. */
  public static Optional<LocalTasks> find(JobID job) {
    return Optional.ofNullable(JOBS.get(job.toString()));
  }

  static LocalTasks of(JobID job) {
    return find(job).orElseThrow();
  }

  /** One of the job's own classes, which {@link LocalConfiguration} has replaced by a wrapper. */
  Object newOriginal(String key, Class<?> fallback, Configuration conf) {
    try {
      return ReflectionUtils.newInstance(job.getConfiguration().getClass(key, fallback), conf);
    } catch (RuntimeException | LinkageError e) {
      fail(e);
      throw e;
    }
  }

  /** Called on a task's thread before any of the job's own code. */
  void begin(TaskAttemptContext context, Task.TaskReporter reporter) {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(classLoader);
    context.getConfiguration().setClassLoader(classLoader);
    // The local runner may start a task before it has been given the credentials.
    WithheldSettings.restore(job.getCredentials(), context.getConfiguration());
    Optional.ofNullable(job.getConfiguration().getRaw(MRJobConfig.CACHE_FILES))
        .ifPresent(files -> context.getConfiguration().set(MRJobConfig.CACHE_FILES, files));
    Attempt previous =
        attempts.put(
            thread,
            new Attempt(context.getTaskAttemptID().getTaskType(), reporter, new ArrayList<>()));
    if (previous != null) {
      release(previous);
    }
    throwIfStopped();
  }

  MemoryAccount memory() {
    return statement.memory();
  }

  /** Closes a resource once the calling task has ended, however it ends. */
  void closeAfterTask(Closeable resource) {
    currentAttempt().resources().add(resource);
  }

  /**
   * Runs a mapper or reducer. Only here can its thread be interrupted; Hadoop's own code takes an
   * interrupt badly.
   */
  void run(Work work) throws IOException, InterruptedException {
    Attempt attempt = currentAttempt();
    try (StatementThread bound = statement.bind(this::throwIfStopped)) {
      synchronized (this) {
        throwIfStopped();
        working.put(Thread.currentThread(), attempt);
      }
      bound.shareCores();
      CurrentStatement.checkpoint();
      work.run();
      synchronized (this) {
        throwIfStopped();
        completed.merge(attempt.type(), 1, Integer::sum);
      }
    } catch (Throwable e) {
      fail(e);
      throw e;
    } finally {
      synchronized (this) {
        working.remove(Thread.currentThread());
        Thread.interrupted();
      }
    }
  }

  /**
   * Fails the job, unless the failure only follows from its being stopped. A local job makes one
   * attempt at each task.
   */
  public synchronized void fail(Throwable cause) {
    if (!stopped) {
      failure = cause;
      failedPhase =
          Optional.ofNullable(attempts.get(Thread.currentThread())).map(Attempt::type).orElse(null);
      stop();
      statement.failIfSlowToStop(TaskFailures.explain(cause), this::isWorking);
    }
  }

  private synchronized boolean isWorking() {
    return !working.isEmpty();
  }

  synchronized void stop() {
    stopped = true;
    working.keySet().stream()
        .filter(thread -> !thread.equals(Thread.currentThread()))
        .forEach(Thread::interrupt);
  }

  boolean isStopped() {
    return stopped;
  }

  void throwIfStopped() {
    if (stopped) {
      throw new SkepException(ErrorCode.CANCELLED, "The job was stopped");
    }
  }

  synchronized void throwIfFailed() {
    if (failure != null) {
      throw TaskFailures.explain(failure);
    }
  }

  synchronized JobProgress progress() {
    return new JobProgress(
        phase(TaskType.MAP, mapCount), phase(TaskType.REDUCE, job.getNumReduceTasks()));
  }

  private JobProgress.Phase phase(TaskType type, int total) {
    List<Attempt> running =
        working.values().stream().filter(attempt -> attempt.type() == type).toList();
    int done = completed.getOrDefault(type, 0);
    double work =
        done + running.stream().mapToDouble(attempt -> attempt.reporter().getProgress()).sum();
    return new JobProgress.Phase(
        total,
        done,
        running.size(),
        failedPhase == type ? 1 : 0,
        (float) Math.min(1, work / Math.max(1, total)));
  }

  /** Call when every task has ended. */
  void close() {
    configurations.close();
    JOBS.remove(job.getJobID().toString());
    attempts.values().forEach(LocalTasks::release);
  }

  private Attempt currentAttempt() {
    return requireNonNull(attempts.get(Thread.currentThread()));
  }

  private static void release(Attempt ended) {
    HadoopInternals.stopHeartbeat(ended.reporter());
    ended.resources().forEach(IOUtils::closeQuietly);
  }
}
