package dev.skep.compiler.catalyst;

import org.apache.spark.sql.catalyst.analysis.DeduplicateRelations;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Takes the place of Catalyst's rule that gives new ids to the columns of a relation that occurs
 * twice. That rule walks even the finished parts of a plan, so it is skipped while the unfinished
 * part brings no two inputs together.
 */
final class NewDuplicates extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return combinesInputs(plan) ? DeduplicateRelations.apply(plan) : plan;
  }

  private static boolean combinesInputs(LogicalPlan node) {
    return !node.analyzed()
        && (node.children().size() > 1
            || node.expressions()
                .exists(value -> value.containsPattern(TreePattern.PLAN_EXPRESSION()))
            || node.children().exists(NewDuplicates::combinesInputs));
  }
}
