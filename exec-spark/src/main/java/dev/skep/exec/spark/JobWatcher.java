package dev.skep.exec.spark;

import dev.skep.compiler.engine.Execution;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Hands a context's scheduler events to the statements that they belong to. */
final class JobWatcher extends SparkListener {
  private final Map<String, StageTracker> byGroup = new ConcurrentHashMap<>();
  private final Map<Integer, StageTracker> byStage = new ConcurrentHashMap<>();

  static JobWatcher attach(SparkContext context) {
    JobWatcher watcher = new JobWatcher();
    context.addSparkListener(watcher);
    return watcher;
  }

  StageTracker watch(String group, Execution execution, Runnable stopJobs) {
    StageTracker tracker = new StageTracker(group, execution, stopJobs);
    byGroup.put(group, tracker);
    return tracker;
  }

  void forget(String group) {
    StageTracker tracker = byGroup.remove(group);
    byStage.values().removeIf(candidate -> candidate.equals(tracker));
  }

  @Override
  public void onStageSubmitted(SparkListenerStageSubmitted event) {
    StageTracker tracker =
        event.properties() == null
            ? null
            : byGroup.get(
                event.properties().getProperty(SparkContext$.MODULE$.SPARK_JOB_GROUP_ID(), ""));
    if (tracker != null) {
      byStage.put(event.stageInfo().stageId(), tracker);
      tracker.stageStarted(event.stageInfo());
    }
  }

  @Override
  public void onTaskStart(SparkListenerTaskStart event) {
    tell(event.stageId(), tracker -> tracker.taskStarted(event.stageId(), event.taskInfo()));
  }

  @Override
  public void onExecutorMetricsUpdate(SparkListenerExecutorMetricsUpdate event) {
    for (var task : Scala.list(event.accumUpdates())) {
      tell(
          (Integer) task._2(),
          tracker -> tracker.executors().heartbeat((Long) task._1(), Scala.list(task._4())));
    }
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd event) {
    tell(event.stageId(), tracker -> tracker.taskEnded(event));
  }

  @Override
  public void onStageCompleted(SparkListenerStageCompleted event) {
    tell(event.stageInfo().stageId(), tracker -> tracker.stageEnded(event.stageInfo()));
  }

  private void tell(int stage, Consumer<StageTracker> event) {
    Optional.ofNullable(byStage.get(stage)).ifPresent(event);
  }
}
