package dev.skep.exec.mr.plan;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.optimizer.NormalizeFloatingNumbers$;
import org.apache.spark.sql.catalyst.planning.PhysicalAggregation;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;

/**
 * An aggregate, taken apart. Its DISTINCT functions all have the same arguments, since the
 * optimiser has rewritten any other case.
 *
 * @param keys the group's key, each an attribute or an alias that makes equal values equal bytes
 * @param distinctKeys the same for the arguments of the DISTINCT functions
 * @param distinct the DISTINCT functions, as plain ones over the distinct keys
 * @param keyNames what the results call the keys
 */
record Grouping(
    List<Expression> expressions,
    List<Expression> keys,
    List<Expression> distinctKeys,
    List<AggregateExpression> plain,
    List<AggregateExpression> distinct,
    List<Attribute> keyNames,
    List<Expression> results) {
  static Grouping of(Aggregate aggregate) {
    var parts = PhysicalAggregation.unapply(aggregate).get();
    List<Expression> named = list(parts._1()).stream().map(Expression.class::cast).toList();
    List<Expression> expressions = named.stream().map(Flow::unaliased).toList();
    List<AggregateExpression> functions = list(parts._2());
    Map<Expression, Expression> distinctKeys = new LinkedHashMap<>();
    List<AggregateExpression> distinct = new ArrayList<>();
    for (AggregateExpression call : functions) {
      if (call.isDistinct()) {
        Expression overKeys =
            call.aggregateFunction()
                .mapChildren(
                    argument ->
                        argument.foldable()
                            ? argument
                            : Flow.attribute(
                                distinctKeys.computeIfAbsent(
                                    argument.canonicalized(), absent -> key(argument))));
        distinct.add(
            new AggregateExpression(
                (AggregateFunction) overKeys, call.mode(), false, call.filter(), call.resultId()));
      }
    }
    return new Grouping(
        expressions,
        expressions.stream().map(Grouping::key).toList(),
        List.copyOf(distinctKeys.values()),
        functions.stream().filter(call -> !call.isDistinct()).toList(),
        distinct,
        named.stream().map(Flow::attribute).toList(),
        list(parts._3()).stream().map(Expression.class::cast).toList());
  }

  private static Expression key(Expression value) {
    Expression normalized = NormalizeFloatingNumbers$.MODULE$.normalize(value);
    return normalized instanceof Attribute ? normalized : Expressions.alias(normalized, "key");
  }

  List<Attribute> keyColumns() {
    return keys.stream().map(Flow::attribute).toList();
  }

  /** The key of the first pass, whose groups remove the duplicates for DISTINCT. */
  List<Attribute> finestKeyColumns() {
    return Stream.concat(keys.stream(), distinctKeys.stream()).map(Flow::attribute).toList();
  }

  /** All that the first pass reads. */
  List<Expression> inputs() {
    Stream<Expression> arguments =
        plain.stream().flatMap(call -> Scala.<Expression>list(call.references()).stream());
    return Stream.of(keys.stream(), distinctKeys.stream(), arguments)
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  List<AggregateExpression> functions() {
    return Stream.concat(plain.stream(), distinct.stream()).toList();
  }
}
