package dev.skep.exec.mr.job.local;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.JobID;

/**
 * Reaches the threads that Hadoop keeps private. It leaves those of a failed task running, for the
 * JVM's exit to end.
 */
final class HadoopInternals {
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

  private static Object field(Object owner, String name) {
    try {
      return FieldUtils.readField(owner, name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
