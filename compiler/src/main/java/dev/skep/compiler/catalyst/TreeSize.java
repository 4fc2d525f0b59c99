package dev.skep.compiler.catalyst;

import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/**
 * Counts the nodes of a plan or an expression, with their subqueries. A part counts once for each
 * place that refers to it, because Catalyst's rules visit and copy it that often. The total can
 * therefore be astronomical, so counting stops at a limit.
 */
public final class TreeSize {
  private TreeSize() {}

  public static boolean exceeds(TreeNode<?> tree, long limit) {
    return upTo(tree, limit + 1) > limit;
  }

  /** The number of nodes, or the limit if there are more. */
  public static long upTo(TreeNode<?> tree, long limit) {
    long size = 1;
    if (tree instanceof QueryPlan<?> plan) {
      size += ofAll(plan.expressions(), limit - size);
    } else if (tree instanceof PlanExpression<?> subquery) {
      size += upTo(subquery.plan(), limit - size);
    }
    return Math.min(limit, size + ofAll(tree.children(), limit - size));
  }

  static long ofAll(Seq<? extends TreeNode<?>> trees, long limit) {
    long size = 0;
    for (Iterator<? extends TreeNode<?>> rest = trees.iterator();
        size < limit && rest.hasNext(); ) {
      size += upTo(rest.next(), limit - size);
    }
    return size;
  }
}
