package dev.skep.compiler.function;

import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.types.DataTypes;

/** The operators and functions that compare values. */
final class ComparisonFunctions {
  private ComparisonFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        binary("=", EqualTo::new),
        binary("==", EqualTo::new),
        binary("<>", (left, right) -> new Not(new EqualTo(left, right))),
        binary("!=", (left, right) -> new Not(new EqualTo(left, right))),
        binary("<=>", EqualNullSafe::new),
        binary("<", LessThan::new),
        binary("<=", LessThanOrEqual::new),
        binary(">", GreaterThan::new),
        binary(">=", GreaterThanOrEqual::new),
        scalar(
            "between",
            3,
            operands -> {
              List<Expression> converted = Coercions.forComparison(operands);
              return new And(
                  new GreaterThanOrEqual(converted.get(0), converted.get(1)),
                  new LessThanOrEqual(converted.get(0), converted.get(2)));
            }),
        scalar("in", operands -> CatalystFunctions.build("in", Coercions.forComparison(operands))),
        scalar("case", ComparisonFunctions::simpleCase),
        scalar("greatest", operands -> extreme("greatest", operands)),
        scalar("least", operands -> extreme("least", operands)));
  }

  private static FunctionDefinition binary(String name, BinaryOperator<Expression> comparison) {
    return scalar(name, 2, operands -> compare(comparison, operands));
  }

  private static Expression compare(
      BinaryOperator<Expression> comparison, List<Expression> operands) {
    List<Expression> converted = Coercions.forComparison(operands);
    return comparison.apply(converted.get(0), converted.get(1));
  }

  private static Expression simpleCase(List<Expression> operands) {
    List<Expression> branches = new ArrayList<>(operands.subList(1, operands.size()));
    for (int when = 0; when + 1 < branches.size(); when += 2) {
      branches.set(when, compare(EqualTo::new, List.of(operands.get(0), branches.get(when))));
    }
    return CaseWhen.createFromParser(seq(branches));
  }

  /** Spark skips nulls; in Hive one null makes the result null. */
  private static Expression extreme(String name, List<Expression> operands) {
    Expression value = CatalystFunctions.build(name, Coercions.forComparison(operands));
    return new If(
        Expressions.balanced(operands.stream().<Expression>map(IsNull::new).toList(), Or::new),
        Expressions.nullOf(DataTypes.NullType),
        value);
  }
}
