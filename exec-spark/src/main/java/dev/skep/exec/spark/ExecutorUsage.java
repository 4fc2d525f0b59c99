package dev.skep.exec.spark;

import dev.skep.api.backend.Usage;
import dev.skep.compiler.engine.TaskStatements;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.InternalAccumulator;
import org.apache.spark.SparkContext$;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.TaskInfo;

/**
 * What a statement's tasks have used in executors on the cluster, by their heartbeats and their
 * results. A task in this JVM counts for its statement directly.
 */
final class ExecutorUsage {
  private final Map<Long, Usage> running = new HashMap<>();
  private Usage ofEndedTasks = Usage.NONE;

  synchronized void taskStarted(TaskInfo task) {
    if (!task.executorId().equals(SparkContext$.MODULE$.DRIVER_IDENTIFIER())) {
      running.put(task.taskId(), Usage.NONE);
    }
  }

  synchronized void heartbeat(long task, List<AccumulableInfo> values) {
    running.computeIfPresent(
        task,
        (id, before) ->
            new Usage(
                value(values, InternalAccumulator.input$.MODULE$.RECORDS_READ()),
                value(values, InternalAccumulator.input$.MODULE$.BYTES_READ()),
                0,
                0,
                value(values, InternalAccumulator.PEAK_EXECUTION_MEMORY())));
  }

  private static long value(List<AccumulableInfo> values, String name) {
    return values.stream()
        .filter(value -> value.name().contains(name) && value.update().isDefined())
        .mapToLong(value -> ((Number) value.update().get()).longValue())
        .sum();
  }

  /** A task that was lost with its executor has no metrics, and counts as its last heartbeat. */
  synchronized void taskEnded(SparkListenerTaskEnd event) {
    Usage lastHeard = running.remove(event.taskInfo().taskId());
    TaskMetrics metrics = event.taskMetrics();
    if (lastHeard != null) {
      ofEndedTasks =
          ofEndedTasks.plus(
              metrics == null
                  ? lastHeard
                  : TaskStatements.usageOf(metrics)
                      .plus(new Usage(0, 0, 0, metrics.executorCpuTime(), 0)));
    }
  }

  synchronized Usage read() {
    return running.values().stream().reduce(ofEndedTasks, Usage::plus);
  }
}
