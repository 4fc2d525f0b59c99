package dev.skep.compiler.function;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;

/** Hive's CAST. */
public final class Casts {
  private Casts() {}

  /** Converts a value whose type is known. */
  public static Expression to(Expression value, HiveType type) {
    if (Expressions.hiveType(value).equals(type)) {
      return value;
    }
    Expression converted = Expressions.sparkCast(value, SparkTypes.toSpark(type));
    if (!converted.checkInputDataTypes().isSuccess()) {
      throw SparkThread.errorHere(
          ErrorCode.WRONG_ARGUMENTS, "Cannot cast " + Expressions.hiveType(value) + " to " + type);
    }
    return fitted(converted, type);
  }

  /** Cuts a string to the length of a CHAR or VARCHAR, and drops a CHAR's padding. */
  public static Expression fitted(Expression value, HiveType type) {
    if (type instanceof HiveType.CharOf fixed) {
      return new StringTrimRight(prefix(value, fixed.length()));
    }
    return type instanceof HiveType.VarcharOf varying ? prefix(value, varying.length()) : value;
  }

  private static Expression prefix(Expression text, int length) {
    return new Substring(text, Expressions.literal(1), Expressions.literal(length));
  }

  /** Converts a value when the analyser has found its type. */
  public static Expression onceResolved(Expression value, HiveType type) {
    return Expressions.call(
        InternalFunctions.CAST, List.of(value, Expressions.literal(type.toString())));
  }

  /** Hive takes a condition of any type that can be cast to BOOLEAN. */
  public static Expression asCondition(Expression value) {
    return onceResolved(value, Primitive.BOOLEAN);
  }

  /** The casts that are also written as calls, such as {@code int(x)}. */
  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
            Primitive.BOOLEAN,
            Primitive.TINYINT,
            Primitive.SMALLINT,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.BINARY,
            Primitive.DATE,
            Primitive.TIMESTAMP)
        .map(
            type ->
                FunctionDefinition.scalar(
                    type.toString(), 1, arguments -> to(arguments.get(0), type)));
  }
}
