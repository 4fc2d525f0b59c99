package dev.skep.exec.spark.comet;

import static dev.skep.warehouse.format.interop.Scala.list;
import static java.util.stream.Collectors.toSet;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SizedCall;
import dev.skep.compiler.function.aggregate.WideDecimalSum;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.TimeTypes;
import java.time.Month;
import java.time.Year;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.DateAdd;
import org.apache.spark.sql.catalyst.expressions.DateDiff;
import org.apache.spark.sql.catalyst.expressions.DateSub;
import org.apache.spark.sql.catalyst.expressions.DayOfMonth;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.NumericEvalContext;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * The expressions that Comet may compute: those whose native results are tested to equal Spark's,
 * and so Hive's. An operator with any other stays with Spark.
 */
final class NativeExpressions {
  private static final Set<Class<?>> TRUSTED =
      Set.of(
          AttributeReference.class,
          Alias.class,
          Literal.class,
          SortOrder.class,
          ScalarSubquery.class,
          GetStructField.class,
          CreateNamedStruct.class,
          And.class,
          Or.class,
          Not.class,
          IsNull.class,
          IsNotNull.class,
          If.class,
          CaseWhen.class,
          Coalesce.class,
          KnownNotNull.class,
          KnownFloatingPointNormalized.class,
          EqualTo.class,
          EqualNullSafe.class,
          LessThan.class,
          LessThanOrEqual.class,
          GreaterThan.class,
          GreaterThanOrEqual.class,
          In.class,
          InSet.class,
          Add.class,
          Subtract.class,
          Multiply.class,
          Divide.class,
          UnaryMinus.class,
          Abs.class,
          BitwiseAnd.class,
          ShiftRight.class,
          CheckOverflow.class,
          MakeDecimal.class,
          UnscaledValue.class,
          Substring.class,
          Concat.class,
          StartsWith.class,
          EndsWith.class,
          Contains.class,
          Year.class,
          Month.class,
          DayOfMonth.class,
          DateAdd.class,
          DateSub.class,
          DateDiff.class,
          Count.class,
          Sum.class,
          Average.class,
          Min.class,
          Max.class);

  private static final int MAX_GROWTH = 64;
  private static final double USUAL_STRING_BYTES = 64;

  private NativeExpressions() {}

  /** Comet's names for the kinds of expression in the query that it must leave alone. */
  static Set<String> withheld(LogicalPlan query) {
    return Plans.expressionsWithSubqueries(query)
        .filter(expression -> !isTrusted(expression))
        .map(expression -> expression.getClass().getSimpleName())
        .collect(toSet());
  }

  /**
   * Replaces the sums of wide decimals, which Comet lacks, by sums that fail if a running total
   * overflows. That is rare, and the query then runs again on plain Spark.
   */
  static LogicalPlan withFailingSums(LogicalPlan query) {
    NumericEvalContext failing = new NumericEvalContext(EvalMode.ANSI(), true);
    return query.transformAllExpressionsWithSubqueries(
        Scala.<Expression, WideDecimalSum>rewrite(
            WideDecimalSum.class, sum -> new Sum(sum.children().head(), failing)));
  }

  /**
   * Gives Comet the query's concatenations, if together they cannot make a string much longer than
   * those that are read. Comet would not check their sizes.
   */
  static LogicalPlan withShortConcatenations(LogicalPlan query) {
    double growth =
        Plans.expressionsWithSubqueries(query)
            .filter(NativeExpressions::isConcatenation)
            .mapToDouble(
                call ->
                    Math.max(
                        1,
                        list(call.children()).stream()
                            .mapToDouble(NativeExpressions::weight)
                            .sum()))
            .reduce(1, (one, other) -> one * other);
    return growth > MAX_GROWTH
        ? query
        : query.transformAllExpressionsWithSubqueries(
            Scala.<Expression, SizedCall>rewrite(
                SizedCall.class, call -> isConcatenation(call) ? call.unchecked() : call));
  }

  private static boolean isConcatenation(Expression expression) {
    return expression instanceof SizedCall call && call.prettyName().equals("concat");
  }

  /** Measures a part of a concatenation, counting a column's string as 1. */
  private static double weight(Expression part) {
    return part instanceof Literal literal && literal.value() instanceof UTF8String text
        ? text.numBytes() / USUAL_STRING_BYTES
        : 1;
  }

  /** Whether no array, map or struct passes between the query's operators. */
  static boolean hasFlatColumns(LogicalPlan query) {
    // Spark puts the times of a result together, after Comet's last operator.
    return Stream.concat(
            Plans.output(query).stream().map(column -> TimeTypes.inMicros(column.dataType())),
            Plans.nodesWithSubqueries(query)
                .flatMap(node -> list(node.references()).stream())
                .map(Attribute::dataType))
        .allMatch(AtomicType.class::isInstance);
  }

  /** Casts of text and times have many edge cases, in which the two need not agree. */
  private static boolean isTrusted(Expression expression) {
    return expression instanceof Cast cast
        ? cast.dataType() instanceof NumericType && cast.child().dataType() instanceof NumericType
        : TRUSTED.contains(expression.getClass());
  }
}
