package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.JobID;

/**
 * Reaches what Hadoop keeps private. It leaves the threads of a failed task running, for the JVM's
 * exit to end.
 */
final class HadoopInternals {
  private static final Field BUFFER_REMAINING =
      requireNonNull(
          FieldUtils.getDeclaredField(MapTask.MapOutputBuffer.class, "bufferRemaining", true));

  private HadoopInternals() {}

  /** The thread that starts a job's tasks and ends after the last of them. */
  static Thread driverThread(LocalJobRunner runner, JobID job) {
    Map<?, ?> jobs = (Map<?, ?>) field(runner, "jobs");
    return (Thread) requireNonNull(jobs.get(org.apache.hadoop.mapred.JobID.downgrade(job)));
  }

  /** Ends a task's heartbeat thread. Interrupting it instead would make it exit the JVM. */
  static void stopHeartbeat(Task.TaskReporter reporter) {
    ((AtomicBoolean) field(field(reporter, "this$0"), "taskDone")).set(true);
    try {
      reporter.stopCommunicationThread();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static void stopSpilling(MapTask.MapOutputBuffer<?, ?> buffer) {
    Thread spiller = (Thread) field(buffer, "spillThread");
    // A spill in progress can swallow an interrupt.
    while (spiller.isAlive()) {
      spiller.interrupt();
      Uninterruptibles.joinUninterruptibly(spiller, Duration.ofMillis(100));
    }
  }

  /**
   * Keeps a sort buffer's count of free bytes from overflowing. Hadoop subtracts the records that
   * are too large for the buffer too, and after 2 GB of them would take the buffer for empty. All
   * counts up to zero mean the same to it.
   */
  static void boundFreeBytes(MapTask.MapOutputBuffer<?, ?> buffer) {
    try {
      if (BUFFER_REMAINING.getInt(buffer) < 0) {
        BUFFER_REMAINING.setInt(buffer, 0);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
