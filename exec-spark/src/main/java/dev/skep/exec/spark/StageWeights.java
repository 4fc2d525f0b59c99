package dev.skep.exec.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.join.JoinSide;
import dev.skep.compiler.scan.ScanSummary;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.storage.RDDInfo;

/**
 * Estimates how much of a query is done. A stage that scans weighs as much as its files, and the
 * stages after shuffles share a fixed part. Adaptive execution makes stages one by one, so those to
 * come are counted in the logical plan.
 */
final class StageWeights {
  /** The work after the shuffles, as a share of the work of the scans. */
  private static final double AFTER_SHUFFLES = 0.25;

  private final Map<String, LongSummaryStatistics> scanSizesByTable;
  private final long shuffles;

  /**
   * A stage that has begun.
   *
   * @param tables the table of each of its scans
   */
  record Stage(List<String> tables, boolean readsShuffle, int tasks, int completed) {
    Stage withCompleted(int count) {
      return new Stage(tables, readsShuffle, tasks, count);
    }

    double shareDone() {
      return tasks == 0 ? 1 : (double) completed / tasks;
    }
  }

  StageWeights(Map<String, LongSummaryStatistics> scanSizesByTable, long shuffles) {
    this.scanSizesByTable = scanSizesByTable;
    this.shuffles = shuffles;
  }

  static StageWeights of(Execution execution) {
    return new StageWeights(
        execution
            .scans()
            .collect(
                groupingBy(
                    scan -> scan.table().name().toString(),
                    summarizingLong(ScanSummary::sizeInBytes))),
        execution.steps().stream()
            .flatMap(step -> Plans.nodes(step.query()))
            .filter(StageWeights::shuffles)
            .count());
  }

  private static boolean shuffles(LogicalPlan node) {
    return node instanceof Aggregate
        || node instanceof Window
        || node instanceof RepartitionOperation
        || (node instanceof Sort sort && sort.global())
        || (node instanceof Join join && JoinSide.heldInMemory(join).isEmpty());
  }

  /**
   * Each RDD has the scope of the operator that made it, and a scan's name ends with its table's.
   */
  Stage describe(StageInfo stage) {
    List<String> tables =
        Scala.<RDDInfo>list(stage.rddInfos()).stream()
            .filter(rdd -> rdd.scope().isDefined())
            .map(rdd -> rdd.scope().get())
            .distinct()
            .flatMap(
                scope ->
                    scanSizesByTable.keySet().stream()
                        .filter(table -> scope.name().endsWith(" " + table)))
            .toList();
    return new Stage(tables, stage.parentIds().nonEmpty(), stage.numTasks(), 0);
  }

  int percentDone(Collection<Stage> begun) {
    Map<String, Double> scansDone = new HashMap<>();
    for (Stage stage : begun) {
      stage.tables().forEach(table -> scansDone.merge(table, stage.shareDone(), Double::sum));
    }
    double scanning = 0;
    double done = 0;
    for (Map.Entry<String, LongSummaryStatistics> table : scanSizesByTable.entrySet()) {
      LongSummaryStatistics sizes = table.getValue();
      scanning += sizes.getSum();
      done +=
          sizes.getAverage()
              * Math.min((double) sizes.getCount(), scansDone.getOrDefault(table.getKey(), 0.0));
    }
    List<Stage> later = begun.stream().filter(Stage::readsShuffle).toList();
    long laterCount = Math.max(shuffles, later.size());
    // A query of constants scans nothing.
    double afterwards = laterCount == 0 ? 0 : Math.max(1, AFTER_SHUFFLES * scanning);
    done += later.stream().mapToDouble(stage -> afterwards * stage.shareDone() / laterCount).sum();
    return (int) (100 * done / Math.max(1, scanning + afterwards));
  }
}
