package dev.skep.exec.spark.plan;

import dev.skep.exec.spark.comet.NativeJoinConditions;
import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.plans.LeftExistence;
import org.apache.spark.sql.comet.CometUnionExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;

/**
 * Passes the batches of Comet's joins through a checkpoint. Comet runs neighbouring operators as
 * one native call, which nothing can stop, and a join on a frequent key below an aggregate or a
 * shuffle can keep that call from returning for hours.
 *
 * <p>Comet takes a union's batches through the JVM. So a union of one input is put above the join
 * before Comet sees the plan, and afterwards the checkpoint is put below that union.
 */
final class NativeCheckpoints {
  private NativeCheckpoints() {}

  static SparkPlan beforeComet(SparkPlan plan) {
    return plan.transformUp(
        Scala.<SparkPlan, SparkPlan>rewrite(
            SparkPlan.class,
            node ->
                takesAllRows(node) && comesFromJoin(node.children().head())
                    ? node.mapChildren(input -> new UnionExec(Scala.seqOf(input)))
                    : node));
  }

  private static boolean takesAllRows(SparkPlan node) {
    return node instanceof BaseAggregateExec
        || node instanceof ShuffleExchangeExec
        || node instanceof SortExec
        || node instanceof TakeOrderedAndProjectExec;
  }

  private static boolean comesFromJoin(SparkPlan node) {
    if (node instanceof BaseJoinExec join) {
      return LeftExistence.unapply(join.joinType()).isEmpty() || comesFromJoin(join.left());
    }
    return Checkpoints.isRowWise(node) && comesFromJoin(node.children().head());
  }

  /** A union that Comet has not taken is removed, since it would split generated code. */
  static SparkPlan afterComet(SparkPlan plan) {
    return plan.transformUp(
        Scala.<SparkPlan, SparkPlan>rewrite(
            SparkPlan.class,
            node -> {
              if (node instanceof CometUnionExec) {
                return node.mapChildren(input -> new CheckpointExec(1, input));
              }
              return node instanceof UnionExec && node.children().size() == 1
                  ? node.children().head()
                  : NativeJoinConditions.checkedIn(node);
            }));
  }
}
