package dev.skep.compiler.function.family;

import static dev.skep.api.type.HiveType.Primitive.STRING;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.function.Coercions;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.warehouse.format.interop.TimeTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.AtomicType;

/**
 * Reproduces a side effect of Hive's constant folding. If all of a call's arguments are constants
 * and its result is primitive, the function sees their declared types. In any other call, a CHAR or
 * VARCHAR constant reaches the function as a STRING, and a CHAR keeps its padding.
 */
final class TextConstants {
  private TextConstants() {}

  static FunctionDefinition asHiveReadsThem(FunctionDefinition function) {
    FunctionDefinition.Builder own = function.builder();
    return function.kind() != FunctionKind.SCALAR
        ? function
        : function.withBuilder(
            (arguments, session) -> {
              Expression call = own.build(arguments, session);
              return arguments.stream().noneMatch(TextConstants::isSized) || folds(call, arguments)
                  ? call
                  : own.build(arguments.stream().map(TextConstants::asString).toList(), session);
            });
  }

  private static boolean folds(Expression call, List<Expression> arguments) {
    return arguments.stream()
            .allMatch(argument -> argument.foldable() && argument.eval(InternalRow.empty()) != null)
        && (!call.resolved() || TimeTypes.inMicros(call.dataType()) instanceof AtomicType);
  }

  private static boolean isSized(Expression value) {
    return value.foldable() && Coercions.isText(value) && Expressions.hiveType(value) != STRING;
  }

  private static Expression asString(Expression value) {
    return isSized(value) ? Casts.to(StringFunctions.withPadding(value), STRING) : value;
  }
}
