package dev.skep.worker.pool;

import static java.util.stream.Collectors.joining;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Setting;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.SparkResources;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names the setting to raise when a worker or one of its executors has run out of memory. */
record MemoryAdvice(Settings worker) {
  private static final int DEEPEST_CAUSE = 20;
  private static final Pattern HEAP_FULL =
      Pattern.compile("OutOfMemoryError|Java heap space|Not enough memory (to build|for)");

  /**
   * An executor's JVM exits with 52 when its heap is full, or with 143 if it has first told itself
   * to.
   */
  private static final Pattern EXECUTOR_DIED = Pattern.compile("(?i)exit (status|code):? (52|143)");

  private static final Pattern CONTAINER_KILLED =
      Pattern.compile("(?i)exceeding .*memory limits|beyond .*memory limit");

  SkepException addTo(SkepException failure) {
    String story =
        Stream.iterate((Throwable) failure, Objects::nonNull, Throwable::getCause)
            .limit(DEEPEST_CAUSE)
            .map(Throwable::toString)
            .collect(joining("\n"));
    if (CONTAINER_KILLED.matcher(story).find()) {
      return advised(
          failure,
          "YARN killed an executor for using more memory than its container has",
          SparkResources.EXECUTOR_OVERHEAD);
    }
    // Spark reports a task's failure as a lost task, and an executor's ledger names its own limit.
    boolean onExecutor =
        worker.get(SparkResources.MASTER).equals(SparkResources.YARN)
            && (story.contains("Lost task")
                || story.contains(SparkResources.EXECUTOR_MEMORY.key()));
    boolean heapFull = HEAP_FULL.matcher(story).find();
    if (onExecutor && (heapFull || EXECUTOR_DIED.matcher(story).find())) {
      return advised(failure, "An executor ran out of memory", SparkResources.EXECUTOR_MEMORY);
    }
    return heapFull
        ? advised(failure, "The worker ran out of memory", SparkResources.DRIVER_MEMORY)
        : failure;
  }

  private SkepException advised(SkepException failure, String cause, Setting<?> toRaise) {
    return new SkepException(
        ErrorCode.EXECUTION,
        "%s; raise %s (now %s). %s"
            .formatted(
                cause,
                toRaise.key(),
                worker.given(toRaise.key()).orElse("unset"),
                failure.getMessage()),
        failure);
  }
}
