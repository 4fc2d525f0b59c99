package dev.skep.exec.spark.plan;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.GeneratedCode;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.TreeSize;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;

/**
 * Ends whole-stage generated code at the filter or projection that would make it too large. Such
 * code is one Java method, and Spark learns that it is past the JVM's limit only after seconds in
 * the Java compiler, which cannot be cancelled. A plain operator splits its code into methods.
 */
final class LargeExpressions {
  private static final long MOST_NODES_IN_A_STAGE = 2500;

  /** A plan, and the size of the expressions in the filters and projections at its top. */
  private record Pipeline(SparkPlan plan, long nodes) {}

  private LargeExpressions() {}

  /**
   * Whether code may be generated for the plan at all. A filter or a projection can be interpreted
   * by itself, but Spark's other operators only all together.
   */
  static boolean allowGeneratedCode(LogicalPlan plan) {
    return Plans.nodesWithSubqueries(plan)
        .allMatch(
            node ->
                node instanceof Filter
                    || node instanceof Project
                    || GeneratedCode.suits(Scala.list(node.expressions())));
  }

  static SparkPlan outOfWholeStages(SparkPlan plan) {
    return divided(plan).plan;
  }

  private static Pipeline divided(SparkPlan node) {
    List<Pipeline> inputs =
        Scala.<SparkPlan>list(node.children()).stream().map(LargeExpressions::divided).toList();
    SparkPlan plan = node.withNewChildren(Scala.seq(inputs.stream().map(Pipeline::plan).toList()));
    if (!(plan instanceof FilterExec || plan instanceof ProjectExec)) {
      return new Pipeline(plan, 0);
    }
    List<Expression> computed =
        Scala.<Expression>list(plan.expressions()).stream()
            .filter(value -> !(value instanceof Attribute))
            .toList();
    long nodes = inputs.get(0).nodes + computed.stream().mapToLong(LargeExpressions::size).sum();
    if (nodes <= MOST_NODES_IN_A_STAGE) {
      return new Pipeline(plan, nodes);
    }
    if (!GeneratedCode.suits(computed)) {
      return new Pipeline(changed(plan, value -> true, Interpreted::new), 0);
    }
    Expression largest =
        computed.stream().max(Comparator.comparingLong(LargeExpressions::size)).orElseThrow();
    return new Pipeline(changed(plan, largest::fastEquals, LargeExpressions::marked), 0);
  }

  private static long size(Expression value) {
    return TreeSize.upTo(value, MOST_NODES_IN_A_STAGE + 1);
  }

  /** Changes some of the values that an operator computes, and keeps their names. */
  private static SparkPlan changed(
      SparkPlan operator, Predicate<Expression> chosen, UnaryOperator<Expression> change) {
    return (SparkPlan)
        operator.mapExpressions(
            value -> {
              if (value instanceof Attribute || !chosen.test(value)) {
                return value;
              }
              return value instanceof Alias
                  ? value.mapChildren(change::apply)
                  : change.apply(value);
            });
  }

  /** Returns the same value with a trivial part that is {@link Interpreted}. */
  private static Expression marked(Expression value) {
    return Expressions.orElse(value, new Interpreted(Expressions.nullOf(value.dataType())));
  }
}
