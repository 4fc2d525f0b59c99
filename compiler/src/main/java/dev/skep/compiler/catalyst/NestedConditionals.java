package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Puts a {@link SubexpressionBarrier} at every few levels of CASE and coalesce that are nested in
 * each other's first argument. Before it evaluates an expression, Catalyst searches it for common
 * subexpressions, and it searches that argument twice. The time would double with each level.
 */
final class NestedConditionals extends Rule<LogicalPlan> {
  private static final int MOST_LEVELS = 6;

  /** An expression, and how often the search of it doubles. */
  private record Nest(Expression expression, int levels) {}

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.CASE_WHEN())
        && !plan.containsPattern(TreePattern.COALESCE())) {
      return plan;
    }
    return (LogicalPlan)
        Plans.mapChildren(plan, this::apply).mapExpressions(value -> divided(value).expression);
  }

  private static Nest divided(Expression expression) {
    if (!expression.containsPattern(TreePattern.CASE_WHEN())
        && !expression.containsPattern(TreePattern.COALESCE())) {
      return new Nest(expression, 0);
    }
    boolean doubles = expression instanceof CaseWhen || expression instanceof Coalesce;
    List<Expression> children = new ArrayList<>();
    int levels = 0;
    for (Expression child : Scala.list(expression.children())) {
      Nest nest = divided(child);
      if (doubles && children.isEmpty()) {
        nest =
            nest.levels < MOST_LEVELS
                ? new Nest(nest.expression, nest.levels + 1)
                : new Nest(new SubexpressionBarrier(nest.expression), 1);
      }
      children.add(nest.expression);
      levels = Math.max(levels, nest.levels);
    }
    return new Nest(
        expression.withNewChildren(Scala.seq(children)),
        expression instanceof SubexpressionBarrier ? 0 : levels);
  }
}
