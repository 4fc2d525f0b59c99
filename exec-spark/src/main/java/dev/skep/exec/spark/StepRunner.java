package dev.skep.exec.spark;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResources;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.engine.TaskStatements;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.compiler.join.JoinPlanner;
import dev.skep.exec.spark.plan.BroadcastSideExec;
import dev.skep.exec.spark.plan.BroadcastSides;
import dev.skep.exec.spark.plan.OperatorMemory;
import dev.skep.exec.spark.plan.PhysicalPlanner;
import dev.skep.exec.spark.plan.RunMode;
import dev.skep.exec.spark.plan.SharedScans;
import dev.skep.exec.spark.settings.SparkPlanSettings;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SharedConfiguration;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.MapOutputTrackerMaster;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.util.SerializableConfiguration;
import scala.runtime.BoxedUnit;

/** Plans one query for Spark and runs it into its output. */
record StepRunner(
    Execution execution, Execution.Step step, PhysicalPlanner planner, StageTracker stages) {
  private static final int MAX_ATTEMPTS = 4;
  private static final String ROWS_MOVED = "Lost shuffle output was computed again with other rows";

  /** The plan that ran to its end, and what its tasks wrote. */
  record Outcome(SparkPlan plan, List<TaskResult> results) {}

  Outcome run(SharedScans shared) {
    TaskStatements.attach(planner.spark().sparkContext());
    TaskResources.attach(planner.spark().sparkContext());
    return run(shared.apply(step.query()), 1);
  }

  /**
   * Begins again with shuffle joins if a map join or a bucket join proves impossible, and unchanged
   * if a lost shuffle came back with its rows spread otherwise.
   */
  private Outcome run(LogicalPlan query, int attempt) {
    SparkPlan plan = planner.plan(query).executedPlan();
    LogicalPlan safer;
    boolean moved;
    try {
      return new Outcome(plan, results(plan));
    } catch (Exception e) { // Scala does not declare the checked SparkException.
      execution.monitor().cancellation().throwIfCancelled();
      safer = withoutFailedJoin(query, e);
      moved = attempt < MAX_ATTEMPTS && rowsHaveMoved(plan);
      if (moved) {
        execution.monitor().warn(ROWS_MOVED + ", so the job runs again");
      } else if (safer.fastEquals(query)) {
        throw e;
      }
    } finally {
      removeShuffleFiles(plan);
      planner.broadcasts().release();
    }
    return run(safer, moved ? attempt + 1 : attempt);
  }

  private List<TaskResult> results(SparkPlan plan) {
    if (planner.mode() == RunMode.IN_PLACE) {
      TaskMetrics metrics = new TaskMetrics();
      TaskResult result = InPlaceTask.run(plan.execute(), step.output(), execution, metrics);
      stages.ranInPlace(metrics);
      return List.of(result);
    }
    return hasSmallLimit() ? gather(plan) : runTasks(plan.execute(), step.output());
  }

  private LogicalPlan withoutFailedJoin(LogicalPlan query, Exception failure) {
    BroadcastSideExec.Overflow overflow =
        ExceptionUtils.throwableOfType(failure, BroadcastSideExec.Overflow.class);
    if (overflow != null) {
      BroadcastSideExec.SizeLimit allowed = overflow.sizeLimit();
      execution
          .monitor()
          .warn(
              JoinPlanner.overflowWarning(
                  allowed.tables(), SparkPlanSettings.HASH_TABLE_MEMORY, allowed.bytes()));
      return BroadcastSides.released(query, allowed.tables());
    }
    boolean hashesBuckets =
        Plans.nodes(query)
            .anyMatch(
                node ->
                    node instanceof Join join
                        && BucketJoin.of(join)
                            .filter(buckets -> !buckets.isSortMerge())
                            .isPresent());
    Optional<String> finding =
        BucketJoin.refutation(failure)
            .or(
                () ->
                    hashesBuckets && lacksMemory(failure)
                        ? Optional.of(BucketJoin.TOO_LARGE)
                        : Optional.empty());
    finding.map(BucketJoin::warning).ifPresent(execution.monitor()::warn);
    return finding.map(found -> BucketJoin.allShuffled(query, found)).orElse(query);
  }

  /** Spark's hash join says so in its message alone. */
  static boolean lacksMemory(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof OutOfMemoryError
                    || (cause instanceof SkepException known
                        && known.code() == ErrorCode.OUT_OF_MEMORY)
                    || String.valueOf(cause.getMessage()).contains("to build hash relation"));
  }

  /**
   * Whether a map task's second attempt had another checksum than its first. Spark then repeats the
   * later stages, but fails a job that has already given results.
   */
  private static boolean rowsHaveMoved(SparkPlan plan) {
    MapOutputTrackerMaster outputs = (MapOutputTrackerMaster) SparkEnv.get().mapOutputTracker();
    return shuffles(plan).stream()
        .flatMap(shuffle -> Scala.optional(outputs.shuffleStatuses().get(shuffle)).stream())
        .anyMatch(status -> status.checksumMismatchIndices().nonEmpty());
  }

  private static Set<Object> shuffles(SparkPlan plan) {
    return plan instanceof AdaptiveSparkPlanExec adaptive
        ? adaptive.context().shuffleIds().keySet()
        : Set.of();
  }

  private boolean hasSmallLimit() {
    if (!planner.mode().gathersSmallLimits() || !(step.query() instanceof GlobalLimit limit)) {
      return false;
    }
    // The rows that an OFFSET skips would be gathered too.
    LogicalPlan gathered = limit.child() instanceof Offset offset ? offset.child() : limit;
    return (gathered instanceof LocalLimit local ? local.maxRowsPerPartition() : gathered.maxRows())
        .exists(rows -> ((Number) rows).longValue() <= OperatorMemory.GATHERED_ROWS);
  }

  private List<TaskResult> gather(SparkPlan plan) {
    List<InternalRow> rows = Arrays.asList(plan.executeCollect());
    // The rows may come from several jobs, and Spark checks only within each.
    if (rowsHaveMoved(plan)) {
      throw new SkepException(ErrorCode.EXECUTION, ROWS_MOVED);
    }
    return List.of(step.output().writeAll(0, 1, 0, execution.hadoopConf(), rows.iterator()));
  }

  /** Static, so that the task function captures only what it is given. */
  private static List<TaskResult> runTasks(RDD<InternalRow> rows, TaskOutput output) {
    int taskCount = rows.getNumPartitions();
    TaskResult[] results = new TaskResult[taskCount];
    rows.sparkContext()
        .runJob(
            rows,
            new WriteTask(output, taskCount, SharedConfiguration.of(rows.sparkContext())),
            Scala.<Object>seq(IntStream.range(0, taskCount).boxed().toList()),
            (task, result) -> {
              results[(Integer) task] = result;
              return BoxedUnit.UNIT;
            },
            Scala.<TaskResult>classTag());
    return List.of(results);
  }

  private record WriteTask(
      TaskOutput output, int taskCount, Broadcast<SerializableConfiguration> conf)
      implements scala.Function2<TaskContext, scala.collection.Iterator<InternalRow>, TaskResult>,
          Serializable {
    @Override
    public TaskResult apply(TaskContext task, scala.collection.Iterator<InternalRow> rows) {
      // The wrapper looks for a cancel at each row, even where the plan's own code does not.
      return output.writeAll(
          task.partitionId(),
          taskCount,
          task.taskAttemptId(),
          conf.value().value(),
          Scala.javaIterator(new InterruptibleIterator<>(task, rows)));
    }
  }

  /** Spark would keep them until a garbage collection finds the plan. */
  private void removeShuffleFiles(SparkPlan plan) {
    for (Object shuffle : shuffles(plan)) {
      execution
          .spark()
          .sparkContext()
          .shuffleDriverComponents()
          .removeShuffle((Integer) shuffle, false);
    }
  }
}
