package dev.skep.compiler.catalyst;

import org.apache.spark.sql.catalyst.optimizer.PushDownLeftSemiAntiJoin;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Takes the place of Catalyst's rule that pushes semi and anti joins down, and skips it if the
 * condition of one has an excessive {@link InliningCost}.
 */
final class BoundedSemiJoinPushDown extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    InliningCost cost = new InliningCost(plan);
    return plan.containsPattern(TreePattern.LEFT_SEMI_OR_ANTI_JOIN())
            && !plan.exists(node -> node instanceof Join join && wouldGrow(join, cost))
        ? PushDownLeftSemiAntiJoin.apply(plan)
        : plan;
  }

  private static boolean wouldGrow(Join join, InliningCost cost) {
    return join.nodePatterns().contains(TreePattern.LEFT_SEMI_OR_ANTI_JOIN())
        && join.condition().exists(cost::isExcessive);
  }
}
