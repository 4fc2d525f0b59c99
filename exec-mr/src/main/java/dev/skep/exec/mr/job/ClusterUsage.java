package dev.skep.exec.mr.job;

import dev.skep.api.backend.Usage;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;

/**
 * What a job on YARN has used, by its counters. A local job's tasks count for their statement
 * directly.
 */
public final class ClusterUsage {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private enum TableInput {
    ROWS_READ,
    BYTES_READ
  }

  private volatile Usage usage = Usage.NONE;
  private long lastPoll = System.nanoTime();

  /** Sets a task's counters to what it has read so far. */
  public static void report(Usage read, TaskAttemptContext task) {
    task.getCounter(TableInput.ROWS_READ).setValue(read.rowsRead());
    task.getCounter(TableInput.BYTES_READ).setValue(read.bytesRead());
  }

  Usage usage() {
    return usage;
  }

  /** Asks the application master, unless it was asked a moment ago. */
  void poll(LaunchedJob job) {
    if (System.nanoTime() - lastPoll >= INTERVAL.toNanos()) {
      lastPoll = System.nanoTime();
      update(job.counters());
    }
  }

  /** A job whose application master has gone has no counters, and keeps its last figures. */
  void update(Counters counters) {
    if (counters.countCounters() > 0) {
      ToLongFunction<Enum<?>> value = key -> counters.findCounter(key).getValue();
      usage =
          new Usage(
              value.applyAsLong(TableInput.ROWS_READ),
              value.applyAsLong(TableInput.BYTES_READ),
              0,
              TimeUnit.MILLISECONDS.toNanos(value.applyAsLong(TaskCounter.CPU_MILLISECONDS)),
              Math.max(
                  value.applyAsLong(TaskCounter.MAP_PHYSICAL_MEMORY_BYTES_MAX),
                  value.applyAsLong(TaskCounter.REDUCE_PHYSICAL_MEMORY_BYTES_MAX)));
    }
  }
}
