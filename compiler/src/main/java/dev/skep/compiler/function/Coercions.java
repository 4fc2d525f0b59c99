package dev.skep.compiler.function;

import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.catalyst.Expressions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/** The conversions that Hive makes before it compares values, where Spark would make others. */
final class Coercions {
  private Coercions() {}

  /** Converts operands that are all compared with one another. */
  static List<Expression> forComparison(List<Expression> operands) {
    if (operands.stream().noneMatch(Coercions::isText)) {
      return operands;
    }
    List<Expression> others =
        operands.stream()
            .filter(operand -> !isText(operand) && !(operand.dataType() instanceof NullType))
            .toList();
    if (others.isEmpty()) {
      return withoutPadding(operands);
    }
    if (others.stream().allMatch(other -> other.dataType() instanceof DatetimeType)) {
      return all(
          operands,
          others.stream().allMatch(other -> other.dataType() instanceof DateType)
              ? Primitive.DATE
              : Primitive.TIMESTAMP);
    }
    if (others.stream()
        .allMatch(
            other ->
                other.dataType() instanceof NumericType
                    || other.dataType() instanceof BooleanType)) {
      return exactly(operands, others.get(0)).orElseGet(() -> all(operands, Primitive.DOUBLE));
    }
    return operands;
  }

  /**
   * A quoted number is read in the other side's type where it fits, since a double holds only 15
   * digits.
   */
  private static Optional<List<Expression>> exactly(List<Expression> operands, Expression number) {
    if (!(number.dataType() instanceof IntegralType || number.dataType() instanceof DecimalType)) {
      return Optional.empty();
    }
    List<Expression> converted = new ArrayList<>();
    for (Expression operand : operands) {
      Expression value =
          isText(operand) ? Expressions.sparkCast(operand, number.dataType()) : operand;
      if (isText(operand)
          && !(operand instanceof Literal
              && spells(operand.toString(), value.eval(InternalRow.empty())))) {
        return Optional.empty();
      }
      converted.add(value);
    }
    return Optional.of(converted);
  }

  private static boolean spells(String text, @Nullable Object number) {
    try {
      return number != null
          && new BigDecimal(text).compareTo(new BigDecimal(number.toString())) == 0;
    } catch (NumberFormatException notANumber) {
      return false;
    }
  }

  /**
   * A CHAR is held without its padding, and a constant that is compared with one is read as a CHAR
   * too.
   */
  private static List<Expression> withoutPadding(List<Expression> operands) {
    boolean padded =
        operands.stream()
            .anyMatch(
                operand ->
                    isText(operand) && Expressions.hiveType(operand) instanceof HiveType.CharOf);
    return padded
        ? operands.stream()
            .map(
                operand ->
                    operand instanceof Literal && isText(operand)
                        ? new StringTrimRight(operand)
                        : operand)
            .toList()
        : operands;
  }

  static List<Expression> all(List<Expression> operands, HiveType type) {
    return operands.stream().map(operand -> Casts.to(operand, type)).toList();
  }

  static boolean isText(Expression value) {
    return value.dataType() instanceof StringType;
  }
}
