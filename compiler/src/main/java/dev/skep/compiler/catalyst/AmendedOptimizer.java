package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding$;
import org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation$;
import org.apache.spark.sql.catalyst.optimizer.Optimizer;
import org.apache.spark.sql.catalyst.optimizer.PushDownLeftSemiAntiJoin$;
import org.apache.spark.sql.catalyst.optimizer.PushDownPredicates$;
import org.apache.spark.sql.catalyst.optimizer.PushPredicateThroughNonJoin$;
import org.apache.spark.sql.catalyst.optimizer.PushProjectionThroughLimitAndOffset$;
import org.apache.spark.sql.catalyst.optimizer.ReorderAssociativeOperator$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.apache.spark.sql.internal.SessionState;
import scala.collection.immutable.Seq;

/**
 * A session's optimiser, without the rules that can give wrong answers or take exponential time. It
 * is an optimiser of its own, and not just a list of rules, because Catalyst optimises each
 * subquery by calling the optimiser that the list came from.
 */
final class AmendedOptimizer extends Optimizer {
  private final Optimizer stock;

  AmendedOptimizer(SessionState session) {
    super(session.catalogManager());
    this.stock = session.optimizer();
  }

  @Override
  public Seq<RuleExecutor<LogicalPlan>.Batch> defaultBatches() {
    return Scala.seq(
        Scala.list(stock.defaultBatches()).stream()
            .map(batch -> new Batch(batch.name(), batch.strategy(), amended(batch.rules())))
            .toList());
  }

  @Override
  public Seq<String> nonExcludableRules() {
    return stock.nonExcludableRules();
  }

  private Seq<Rule<LogicalPlan>> amended(Seq<Rule<LogicalPlan>> rules) {
    List<Rule<LogicalPlan>> amended = new ArrayList<>();
    for (Rule<LogicalPlan> rule : Scala.<Rule<LogicalPlan>>list(rules)) {
      // This rule takes quadratic time over a long sum, only to turn x + 1 + 2 into x + 3.
      if (rule instanceof ReorderAssociativeOperator$) {
        continue;
      }
      // This rule evaluates expressions. It runs at the start, and again after merging them.
      if (rule instanceof ConvertToLocalRelation$) {
        amended.add(new NestedConditionals());
      }
      amended.add(amended(rule));
      if (rule instanceof ConstantFolding$) {
        amended.add(new ConstantVariables());
      }
    }
    return Scala.seq(amended);
  }

  private Rule<LogicalPlan> amended(Rule<LogicalPlan> rule) {
    if (rule.equals(stock.OptimizeSubqueries())) {
      return OptimizeSubqueries();
    } else if (rule instanceof PushDownPredicates$) {
      return BoundedPushDown.throughAll();
    } else if (rule instanceof PushPredicateThroughNonJoin$) {
      return BoundedPushDown.throughNonJoins();
    } else if (rule instanceof PushDownLeftSemiAntiJoin$) {
      return new BoundedSemiJoinPushDown();
    } else if (OptionalRule.NAMES.contains(RuleRunner.nameOf(rule.getClass()))) {
      return new OptionalRule(rule);
    }
    return rule instanceof PushProjectionThroughLimitAndOffset$
        ? new SelectedSubqueriesFirst()
        : rule;
  }
}
