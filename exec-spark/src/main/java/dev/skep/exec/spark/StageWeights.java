package dev.skep.exec.spark;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.join.JoinSide;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionOperation;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/**
 * Estimates how much of a query is done. A stage that scans weighs as much as its files, and the
 * stages after shuffles share a fixed part. Adaptive execution makes stages one by one, so those to
 * come are counted in the logical plan.
 *
 * <p>Spark does not say which table a stage scans. A scan with more tasks has more bytes, so the
 * stages are matched to the plan's scans by rank.
 */
final class StageWeights {
  /** The work after the shuffles, as a share of the work of the scans. */
  private static final double AFTER_SHUFFLES = 0.25;

  private final List<Long> scanSizes;
  private final long shuffles;

  /**
   * A stage that has begun.
   *
   * @param scans how many scans it has; 0 if it reads a shuffle
   */
  record Stage(int scans, int tasks, int completed) {
    double shareDone() {
      return tasks == 0 ? 1 : (double) completed / tasks;
    }
  }

  StageWeights(LongStream scanSizes, long shuffles) {
    this.scanSizes = scanSizes.map(size -> Math.max(1, size)).sorted().boxed().toList();
    this.shuffles = shuffles;
  }

  static StageWeights of(Execution execution) {
    return new StageWeights(
        execution.scanSizes(),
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

  static int scansOf(StageInfo stage) {
    long files =
        Scala.list(stage.rddInfos()).stream()
            .filter(rdd -> rdd.name().endsWith("FileScanRDD"))
            .count();
    return stage.parentIds().isEmpty() ? (int) Math.max(1, files) : 0;
  }

  int percentDone(List<Stage> begun) {
    // A query of constants has one stage that makes its rows.
    Deque<Long> unmatched = new ArrayDeque<>(scanSizes.isEmpty() ? List.of(1L) : scanSizes);
    double scanning = unmatched.stream().mapToLong(size -> size).sum();
    double done = 0;
    for (Stage stage :
        begun.stream().sorted(Comparator.comparing(Stage::tasks).reversed()).toList()) {
      for (int scan = 0; scan < stage.scans() && !unmatched.isEmpty(); scan++) {
        long size =
            stage.tasks() > stage.scans() ? unmatched.removeLast() : unmatched.removeFirst();
        done += size * stage.shareDone();
      }
    }
    List<Stage> later = begun.stream().filter(stage -> stage.scans() == 0).toList();
    long laterCount = Math.max(shuffles, later.size());
    double afterwards = laterCount == 0 ? 0 : AFTER_SHUFFLES * scanning;
    done += later.stream().mapToDouble(stage -> afterwards * stage.shareDone() / laterCount).sum();
    return (int) (100 * done / (scanning + afterwards));
  }
}
