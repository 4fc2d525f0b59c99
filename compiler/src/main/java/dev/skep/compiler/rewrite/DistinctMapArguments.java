package dev.skep.compiler.rewrite;

import dev.skep.compiler.function.aggregate.CollectedValues;
import dev.skep.compiler.function.aggregate.FirstSeenValues;
import dev.skep.compiler.function.runtime.ComparisonKey;
import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Under DISTINCT in an aggregate function, Catalyst tells maps apart by the order of their entries.
 *
 * <pre>
 * count(DISTINCT tags), collect_list(DISTINCT tags)
 * count(DISTINCT key(tags)), collect_set(tags)
 * </pre>
 */
final class DistinctMapArguments extends NodeRule<Aggregate> {
  DistinctMapArguments() {
    super(Aggregate.class);
  }

  @Override
  LogicalPlan rewrite(Aggregate aggregate) {
    return aggregate.transformExpressionsUp(
        Scala.<Expression, AggregateExpression>rewrite(
            AggregateExpression.class, call -> call.isDistinct() ? byEntries(call) : call));
  }

  private static Expression byEntries(AggregateExpression call) {
    if (call.aggregateFunction() instanceof Count count) {
      return call.mapChildren(
          child -> child.equals(count) ? count.mapChildren(ComparisonKey::forEquality) : child);
    }
    return call.aggregateFunction() instanceof CollectedValues list
            && ComparisonKey.holdsMap(list.value().dataType())
        ? call.copy(
            new FirstSeenValues(list.value()), call.mode(), false, call.filter(), call.resultId())
        : call;
  }
}
