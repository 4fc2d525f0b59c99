package dev.skep.compiler.function;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.aggregate.CollectedValues;
import dev.skep.compiler.function.runtime.PathPattern;
import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Internal functions for {@code matchpath}. They hold a partition as an array of structs, each with
 * a row's position from 1, the results of the symbols' conditions, and the row's values.
 */
public final class PathFunctions {
  private static final String COLLECTED = "PATH ROWS";
  private static final DataType MATCHES =
      DataTypes.createArrayType(
          new StructType()
              .add("start", DataTypes.IntegerType)
              .add("length", DataTypes.IntegerType));

  private PathFunctions() {}

  public static Expression row(
      Expression position, List<Expression> conditions, Expression values) {
    return Expressions.call(
        "struct", List.of(position, new CreateArray(Scala.seq(conditions)), values));
  }

  /** Aggregates the rows of a partition into an array, in the order of their positions. */
  public static Expression collected(Expression row) {
    return Expressions.call(COLLECTED, List.of(row));
  }

  /** An array with the start, from 1, and the length of each match. */
  public static Expression matches(PathPattern pattern, Expression rows) {
    return Expressions.invoke(pattern, "matches", MATCHES, List.of(rows));
  }

  /** An array with only the values of the rows. */
  public static Expression values(Expression rows) {
    return InternalFunctions.fieldOnceResolved(rows, "col3");
  }

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(FunctionDefinition.scalar(COLLECTED, call -> call, PathFunctions::inOrder));
  }

  private static Expression inOrder(FunctionCall call) {
    Expression rows = new CollectedValues(call.get(0)).toAggregateExpression();
    return Expressions.invoke(PathPattern.class, "inOrder", rows.dataType(), List.of(rows));
  }
}
