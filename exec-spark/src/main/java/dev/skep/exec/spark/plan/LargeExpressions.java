package dev.skep.exec.spark.plan;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.TreeSize;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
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

  /** Even split code takes too long to compile for an expression that is larger. */
  private static final long MOST_GENERATED_NODES = 50_000;

  /** A plan, and the size of the expressions in the filters and projections at its top. */
  private record Pipeline(SparkPlan plan, long nodes) {}

  private LargeExpressions() {}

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
    Expression largest =
        computed.stream().max(Comparator.comparingLong(LargeExpressions::size)).orElseThrow();
    return new Pipeline(
        (SparkPlan) plan.mapExpressions(value -> value.fastEquals(largest) ? marked(value) : value),
        0);
  }

  private static long size(Expression value) {
    return TreeSize.upTo(value, MOST_GENERATED_NODES);
  }

  /** Returns the same value with a part that is {@link Interpreted}. */
  private static Expression marked(Expression value) {
    if (value instanceof Alias) {
      return value.mapChildren(LargeExpressions::marked);
    }
    return size(value) == MOST_GENERATED_NODES
        ? new Interpreted(value)
        : Expressions.orElse(value, new Interpreted(Expressions.nullOf(value.dataType())));
  }
}
