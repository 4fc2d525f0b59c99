package dev.skep.backend.query;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Kills the tasks of an executor that stops. Spark leaves them running, because it expects the JVM
 * to end.
 */
public final class OrphanedTasks implements SparkPlugin {
  @Override
  public @Nullable DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    Set<TaskContext> running = ConcurrentHashMap.newKeySet();
    return new ExecutorPlugin() {
      @Override
      public void onTaskStart() {
        TaskContext task = TaskContext.get();
        running.add(task);
        task.addTaskCompletionListener(
            ended -> {
              running.remove(task);
            });
      }

      @Override
      public void shutdown() {
        running.forEach(task -> task.markInterrupted("its executor has stopped"));
      }
    };
  }
}
