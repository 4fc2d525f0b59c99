package dev.skep.backend.query;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ThreadUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.storage.DiskBlockManager;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a Spark context can still run jobs. Spark itself knows only whether it was stopped.
 * It can also lose a thread, a message or a directory that it never makes again, and then its jobs
 * fail or wait for ever.
 */
final class SparkVitals {
  /** Threads that last as long as a healthy context. The last one is the local executor's. */
  private static final Pattern LASTING =
      Pattern.compile(
          "dag-scheduler-event-loop|spark-listener-group-.*|Spark Context Cleaner|executor-heartbeater");

  /** Threads that Spark replaces, but without the message that they were handling. */
  private static final Pattern POOLED =
      Pattern.compile("dispatcher-.*|task-result-getter-.*|map-output-dispatcher-.*");

  private static final AtomicReference<@Nullable String> THREAD_FAILURE = new AtomicReference<>();

  /** A context's threads inherit the group of the thread that starts it. */
  private static final ThreadGroup THREADS =
      new ThreadGroup("spark") {
        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
          String name = thread.getName();
          if (LASTING.matcher(name).matches() || POOLED.matcher(name).matches()) {
            THREAD_FAILURE.set("its thread " + name + " failed with " + failure);
          }
          super.uncaughtException(thread, failure);
        }
      };

  private final SparkContext context;
  private final SparkEnv environment;
  private final List<Thread> lasting;
  private final File[] directories;
  private final File[][] subdirectories;
  private final AtomicReference<@Nullable String> fault = new AtomicReference<>();

  private SparkVitals(SparkContext context, List<Thread> lasting) {
    this.context = context;
    this.environment = context.env();
    this.lasting = lasting;
    DiskBlockManager disk = environment.blockManager().diskBlockManager();
    this.directories = disk.localDirs();
    this.subdirectories = (File[][]) field(disk, "subDirs");
  }

  /** Reads a private field of one of Spark's objects. */
  static Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Makes a thread on which {@link #start} may be called. */
  static Thread newThread(Runnable work, String name) {
    Thread thread = new Thread(THREADS, work, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /** Starts a context, and notes which of its parts must last. */
  static SparkVitals start(Supplier<SparkContext> starter) {
    Set<Thread> earlier = Set.copyOf(lastingThreads());
    THREAD_FAILURE.set(null);
    SparkContext context = starter.get();
    // The thread that serves Skep's listeners starts with the first listener.
    context.addSparkListener(new SparkListener() {});
    return new SparkVitals(
        context, lastingThreads().stream().filter(thread -> !earlier.contains(thread)).toList());
  }

  private static List<Thread> lastingThreads() {
    return ThreadUtils.getAllThreads().stream()
        .filter(thread -> LASTING.matcher(thread.getName()).matches())
        .toList();
  }

  SparkContext context() {
    return context;
  }

  /**
   * Returns why the context is dead, if that shows without asking the file system. The first reason
   * found stays.
   */
  Optional<String> quickCheck() {
    if (fault.get() == null) {
      fault.compareAndSet(null, faultInMemory());
    }
    return Optional.ofNullable(fault.get());
  }

  /** As {@link #quickCheck}, and also looks for the directories of shuffle and spill files. */
  Optional<String> check() {
    if (quickCheck().isEmpty()) {
      Stream.concat(Stream.of(directories), Stream.of(subdirectories).flatMap(Arrays::stream))
          .filter(Objects::nonNull)
          .filter(directory -> !directory.isDirectory())
          .findFirst()
          .ifPresent(gone -> fault.compareAndSet(null, "its directory " + gone + " was removed"));
    }
    return quickCheck();
  }

  private @Nullable String faultInMemory() {
    String failure = THREAD_FAILURE.get();
    if (failure != null) {
      return failure;
    }
    if (context.isStopped() || environment.isStopped() || SparkEnv.get() != environment) {
      return "it was stopped";
    }
    for (Thread thread : lasting) {
      if (!thread.isAlive()) {
        return "its thread " + thread.getName() + " ended";
      }
    }
    return null;
  }
}
