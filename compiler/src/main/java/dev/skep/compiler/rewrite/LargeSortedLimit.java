package dev.skep.compiler.rewrite;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Repartition;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;

/**
 * Sorts in one task, as Hive does, if the LIMIT is too large to keep the first rows in memory.
 * After a sort in several tasks, the limit would take their rows in the order in which they arrive.
 *
 * <pre>
 * Limit(1000000000, Sort(t))
 * Limit(1000000000, Sort within the task(Repartition(1, t)))
 * </pre>
 */
public final class LargeSortedLimit extends NodeRule<LocalLimit> {
  /** From this many rows on, a sort does not keep its first rows in memory. */
  public static final int ROWS = 100_000;

  LargeSortedLimit() {
    super(LocalLimit.class);
  }

  @Override
  LogicalPlan rewrite(LocalLimit limit) {
    long skipped = limit.child() instanceof Offset offset ? count(offset.offsetExpr()) : 0;
    return skipped + count(limit.limitExpr()) < ROWS
        ? limit
        : Plans.mapChildren(limit, LargeSortedLimit::inOneTask);
  }

  /** Applies the rewrite to each limit of an optimised plan, however few its rows are. */
  public static LogicalPlan everywhere(LogicalPlan plan) {
    return plan.transformUpWithSubqueries(
        Scala.<LogicalPlan, LocalLimit>rewrite(
            LocalLimit.class, limit -> Plans.mapChildren(limit, LargeSortedLimit::inOneTask)));
  }

  private static int count(Expression constant) {
    return (Integer) constant.eval(InternalRow.empty());
  }

  private static LogicalPlan inOneTask(LogicalPlan node) {
    if (node instanceof Sort sort && sort.global()) {
      return Plans.sortedWithinTasks(
          Scala.list(sort.order()), new Repartition(1, true, sort.child()));
    }
    return node instanceof Offset || node instanceof Project || node instanceof SubqueryAlias
        ? Plans.mapChildren(node, LargeSortedLimit::inOneTask)
        : node;
  }
}
