package dev.skep.compiler.catalyst;

import static java.util.stream.Collectors.partitioningBy;

import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.CombineFilters;
import org.apache.spark.sql.catalyst.optimizer.PushPredicateThroughJoin;
import org.apache.spark.sql.catalyst.optimizer.PushPredicateThroughNonJoin;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.UnknownRuleId$;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.PartialFunction;

/**
 * Takes the place of Catalyst's rules that push filters down. It does what they do, except that a
 * conjunct with an excessive {@link InliningCost} stays above the columns that it tests.
 *
 * <pre>
 * Filter(x20 &gt; 0 AND day = 1, Project(x20 = f(x19, x19), ... Scan))
 * Filter(x20 &gt; 0, Project(x20 = f(x19, x19), ... Filter(day = 1, Scan)))
 * </pre>
 */
final class BoundedPushDown extends Rule<LogicalPlan> {
  private final PartialFunction<LogicalPlan, LogicalPlan> step;

  private BoundedPushDown(PartialFunction<LogicalPlan, LogicalPlan> step) {
    this.step = step;
  }

  /** Stands for {@code PushDownPredicates}. */
  static BoundedPushDown throughAll() {
    return new BoundedPushDown(
        CombineFilters.applyLocally()
            .<LogicalPlan, LogicalPlan>orElse(PushPredicateThroughNonJoin.applyLocally())
            .<LogicalPlan, LogicalPlan>orElse(PushPredicateThroughJoin.applyLocally()));
  }

  /** Stands for {@code PushPredicateThroughNonJoin}. */
  static BoundedPushDown throughNonJoins() {
    return new BoundedPushDown(PushPredicateThroughNonJoin.applyLocally());
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    InliningCost cost = new InliningCost(plan);
    return plan.transformDownWithPruning(
        node ->
            node.containsPattern(TreePattern.FILTER()) || node.containsPattern(TreePattern.JOIN()),
        UnknownRuleId$.MODULE$,
        Scala.<LogicalPlan, LogicalPlan>rewrite(LogicalPlan.class, node -> moved(node, cost)));
  }

  private LogicalPlan moved(LogicalPlan node, InliningCost cost) {
    if (!(node instanceof Filter filter)) {
      return push(node);
    } else if (filter.child() instanceof Project || filter.child() instanceof Aggregate) {
      return pushCheapParts(filter, cost);
    }
    // Catalyst would leave a merged filter for its next round, and so take a round for each filter
    // of a chain.
    LogicalPlan pushed = push(filter);
    return filter.child() instanceof Filter below
            && pushed instanceof Filter merged
            && merged.child().fastEquals(below.child())
        ? moved(merged, cost)
        : pushed;
  }

  private LogicalPlan pushCheapParts(Filter filter, InliningCost cost) {
    Map<Boolean, List<Expression>> byExcess =
        Expressions.conjuncts(filter.condition()).stream()
            .collect(partitioningBy(cost::isExcessive));
    List<Expression> staying = byExcess.getOrDefault(true, List.of());
    List<Expression> moving = byExcess.getOrDefault(false, List.of());
    if (staying.isEmpty()) {
      return push(filter);
    } else if (moving.isEmpty()) {
      return filter;
    }
    LogicalPlan pushed = push(new Filter(Expressions.balanced(moving, And::new), filter.child()));
    // Two filters in a row would be merged and split again in every round.
    if (pushed instanceof Filter rest) {
      return rest.child().fastEquals(filter.child())
          ? filter
          : new Filter(
              new And(Expressions.balanced(staying, And::new), rest.condition()), rest.child());
    }
    return new Filter(Expressions.balanced(staying, And::new), pushed);
  }

  private LogicalPlan push(LogicalPlan node) {
    return step.<LogicalPlan, LogicalPlan>applyOrElse(node, unchanged -> unchanged);
  }
}
