package dev.skep.exec.spark;

import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.engine.TaskStatements;
import dev.skep.warehouse.format.interop.Scala;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Does on the calling thread what a local executor would do for a job of one task, without the
 * scheduler, the queue and the copies.
 */
final class InPlaceTask {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private InPlaceTask() {}

  /** The rows must need no shuffle. */
  static TaskResult run(
      RDD<InternalRow> rows, TaskOutput output, Execution execution, TaskMetrics metrics) {
    SparkContext context = rows.sparkContext();
    SparkEnv environment = context.env();
    long attempt = ((TaskSchedulerImpl) context.taskScheduler()).newTaskId();
    TaskMemoryManager memory = new TaskMemoryManager(environment.memoryManager(), attempt);
    TaskContextImpl task =
        new TaskContextImpl(
            0,
            0,
            0,
            attempt,
            0,
            1,
            memory,
            context.getLocalProperties(),
            environment.metricsSystem(),
            metrics,
            1,
            Scala.map(Map.of()));
    Partition[] partitions = rows.partitions();
    execution.monitor().cancellation().onCancel(() -> task.markInterrupted("cancelled"));
    environment.blockManager().registerTask(attempt);
    long cpuBefore = THREADS.getCurrentThreadCpuTime();
    try {
      return SparkThread.callAsTask(
          task,
          () -> {
            TaskStatements.bind(task);
            try (TaskOutput.Writer writer = output.open(0, 1, attempt, execution.hadoopConf())) {
              for (Partition partition : partitions) {
                Scala.javaIterator(
                        new InterruptibleIterator<>(task, rows.iterator(partition, task)))
                    .forEachRemaining(writer::write);
              }
              return writer.finish();
            } finally {
              task.markTaskCompleted(Scala.none());
            }
          });
    } finally {
      metrics.setExecutorCpuTime(THREADS.getCurrentThreadCpuTime() - cpuBefore);
      environment.blockManager().releaseAllLocksForTask(attempt);
      memory.cleanUpAllAllocatedMemory();
    }
  }
}
