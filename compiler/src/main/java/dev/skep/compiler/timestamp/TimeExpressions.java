package dev.skep.compiler.timestamp;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.TimeParts;
import dev.skep.compiler.catalyst.TreeSize;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.TimeTypes;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import scala.Option;

/**
 * Rewrites the expressions over an input whose times have been split, so that as few of them as
 * possible put a time together again.
 */
final class TimeExpressions {
  /** A comparison of parts names each of them several times. */
  private static final int MOST_REPEATED_NODES = 200;

  private final Map<ExprId, TimeParts> columns;

  /** Several ways of rewriting a node are tried, and each needs its rewritten children. */
  private final IdentityHashMap<Expression, Expression> known = new IdentityHashMap<>();

  /**
   * @param columns the parts that have taken the place of each split column
   */
  TimeExpressions(Map<ExprId, TimeParts> columns) {
    this.columns = columns;
  }

  Map<ExprId, TimeParts> columns() {
    return columns;
  }

  /** An expression with the same value and type. */
  Expression rewritten(Expression expression) {
    Expression result = known.get(expression);
    if (result == null) {
      result = rewrite(expression);
      known.put(expression, result);
    }
    return result;
  }

  private Expression rewrite(Expression expression) {
    if (TimeTypes.isTime(expression.dataType()) && !(expression instanceof Alias)) {
      return split(expression)
          .filter(parts -> !(expression instanceof Literal))
          .map(TimeParts::whole)
          .orElseGet(() -> withRewrittenChildren(expression));
    }
    return overParts(expression).orElseGet(() -> withRewrittenChildren(expression));
  }

  /** The same, with no change but that each split column is put together again. */
  Expression substituted(Expression expression) {
    return Expressions.substitute(
        expression,
        column ->
            columns.containsKey(column.exprId()) ? columns.get(column.exprId()).whole() : null);
  }

  /** Keys that group and sort rows as the given key does. */
  List<Expression> keys(Expression key) {
    if (!TimeTypes.isTime(key.dataType()) || !isCheapToSplit(key)) {
      return List.of(rewritten(key));
    }
    TimeParts parts = parts(key);
    return parts.isInWholeMicros()
        ? List.of(parts.micros())
        : List.of(parts.micros(), TimeComparisons.nanosOrNull(parts));
  }

  /** The parts of a time, if they can be computed without it. */
  Optional<TimeParts> split(Expression time) {
    if (time instanceof Attribute column) {
      return Optional.ofNullable(columns.get(column.exprId()));
    } else if (time instanceof Literal) {
      return Optional.of(TimeParts.of(time));
    } else if (!time.deterministic()) {
      return Optional.empty();
    } else if (time instanceof AggregateExpression call) {
      return aggregate(call);
    }
    return TimeParts.argumentsOf("of", time)
        .map(parts -> new TimeParts(rewritten(parts.get(0)), rewritten(parts.get(1))))
        .or(() -> withoutCarry(time, "plus", "addExact"))
        .or(() -> withoutCarry(time, "minus", "subtractExact"));
  }

  private TimeParts parts(Expression time) {
    return split(time).orElseGet(() -> TimeParts.of(withRewrittenChildren(time)));
  }

  private boolean isCheapToSplit(Expression time) {
    return time instanceof Attribute
        || (!TreeSize.exceeds(time, MOST_REPEATED_NODES) && split(time).isPresent());
  }

  private Expression withRewrittenChildren(Expression expression) {
    // Catalyst recognises NOT IN by the form of its condition.
    return isNullAwareEquality(expression)
        ? substituted(expression)
        : expression.mapChildren(this::rewritten);
  }

  private static boolean isNullAwareEquality(Expression condition) {
    return condition instanceof Or or
        && or.left() instanceof EqualTo
        && or.right() instanceof IsNull unknown
        && unknown.child().semanticEquals(or.left());
  }

  /** Adding or subtracting whole microseconds leaves the nanoseconds as they are. */
  private Optional<TimeParts> withoutCarry(Expression time, String method, String onLongs) {
    return TimeParts.argumentsOf(method, time)
        .filter(operands -> split(operands.get(1)).filter(TimeParts::isInWholeMicros).isPresent())
        .flatMap(
            operands ->
                split(operands.get(0))
                    .map(
                        start -> {
                          Expression micros =
                              Expressions.invoke(
                                  Math.class,
                                  onLongs,
                                  TimeTypes.inMicros(time.dataType()),
                                  List.of(start.micros(), parts(operands.get(1)).micros()));
                          micros.copyTagsFrom(time);
                          return new TimeParts(micros, start.nanos());
                        }));
  }

  private Optional<TimeParts> aggregate(AggregateExpression call) {
    AggregateFunction function = call.aggregateFunction();
    boolean isExtreme = function instanceof Min || function instanceof Max;
    if (call.isDistinct() || !(isExtreme || function instanceof First)) {
      return Optional.empty();
    }
    Option<Expression> filter = call.filter().map(this::rewritten);
    UnaryOperator<Expression> same =
        part ->
            ((AggregateFunction) function.withNewChildren(Scala.seqOf(part)))
                .toAggregateExpression(false, filter);
    TimeParts value = parts(function.children().head());
    Expression nanos;
    if (value.isInWholeMicros()) {
      nanos = value.nanos();
    } else if (isExtreme) {
      NanosOfExtreme.Extreme extreme =
          function instanceof Min ? NanosOfExtreme.Extreme.MIN : NanosOfExtreme.Extreme.MAX;
      nanos =
          new NanosOfExtreme(value.micros(), value.nanos(), extreme)
              .toAggregateExpression(false, filter);
    } else {
      nanos = same.apply(TimeComparisons.nanosOrNull(value));
    }
    return Optional.of(new TimeParts(same.apply(value.micros()), nanos));
  }

  /** Rewrites an expression that takes a time, and can take its parts instead. */
  private Optional<Expression> overParts(Expression expression) {
    if (expression instanceof AggregateExpression call
        && call.aggregateFunction() instanceof Count count
        && !call.isDistinct()) {
      Expression counted =
          count.mapChildren(
              value ->
                  TimeTypes.isTime(value.dataType()) ? parts(value).micros() : rewritten(value));
      return Optional.of(
          call.mapChildren(child -> child instanceof Count ? counted : rewritten(child)));
    }
    Expression time = expression.children().isEmpty() ? null : expression.children().head();
    if (time == null || !TimeTypes.isTime(time.dataType())) {
      return Optional.empty();
    } else if (expression instanceof IsNull || expression instanceof IsNotNull) {
      return Optional.of(expression.withNewChildren(Scala.seqOf(parts(time).micros())));
    } else if (expression instanceof BinaryComparison comparison) {
      TimeParts left = parts(time);
      TimeParts right = parts(comparison.right());
      return TimeComparisons.ignoresNanos(comparison, left, right)
              || (isCheapToSplit(time) && isCheapToSplit(comparison.right()))
          ? Optional.of(TimeComparisons.of(comparison, left, right))
          : Optional.empty();
    }
    return TimeParts.argumentsOf("micros", expression)
        .map(unused -> parts(time).micros())
        .or(() -> TimeParts.argumentsOf("nanos", expression).map(unused -> parts(time).nanos()))
        .or(
            () ->
                constantsOf(expression)
                    .filter(unused -> isCheapToSplit(time))
                    .map(constants -> TimeComparisons.in(parts(time), constants, expression)));
  }

  /** The list of an IN, if it has only constants. */
  private static Optional<List<Literal>> constantsOf(Expression test) {
    if (test instanceof InSet in) {
      return Optional.of(
          Scala.list(in.hset()).stream()
              .map(value -> new Literal(value, in.child().dataType()))
              .toList());
    }
    return test instanceof In in && in.inSetConvertible()
        ? Optional.of(Scala.list(in.list()).stream().map(Literal.class::cast).toList())
        : Optional.empty();
  }
}
