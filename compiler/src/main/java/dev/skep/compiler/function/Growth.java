package dev.skep.compiler.function;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SizedCall;
import dev.skep.compiler.function.runtime.Sizes;
import dev.skep.compiler.function.runtime.ValueSize;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.OctetLength;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Says how much memory a function needs for given arguments. Every function whose result or working
 * memory can be much larger than its largest argument declares this, with {@link
 * FunctionCall#growing}.
 */
@FunctionalInterface
public interface Growth {
  /** Returns an expression of type BIGINT for the number of bytes. */
  Expression bytes(List<Expression> arguments);

  /** Needs a multiple of the size of all its arguments. */
  static Growth times(long factor) {
    return arguments -> new Multiply(sum(arguments), new Literal(factor, DataTypes.LongType));
  }

  /** Needs what a method of {@link Sizes} says, given the same arguments. */
  static Growth by(String method) {
    return arguments -> Expressions.invoke(Sizes.class, method, DataTypes.LongType, arguments);
  }

  /** Returns the value unchanged, once there is room for what the named function does with it. */
  default Expression checked(String function, Expression value) {
    return SizedCall.of(function, List.of(value), this::bytes, values -> values.get(0));
  }

  private static Expression sum(List<Expression> values) {
    Literal zero = new Literal(0L, DataTypes.LongType);
    List<Expression> sizes =
        values.stream()
            .filter(value -> ValueSize.varies(value.dataType()))
            .map(value -> Expressions.orElse(size(value), zero))
            .toList();
    return sizes.isEmpty() ? zero : Expressions.balanced(sizes, Add::new);
  }

  private static Expression size(Expression value) {
    return value.dataType() instanceof AtomicType
        ? Expressions.sparkCast(new OctetLength(value), DataTypes.LongType)
        : Expressions.invoke(
            new ValueSize(value.dataType()), "of", DataTypes.LongType, List.of(value));
  }
}
