package dev.skep.compiler.function;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.function.runtime.TextValues;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MillisToTimestamp;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.expressions.Substring;
import org.apache.spark.sql.catalyst.expressions.Upper;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampType;

/** Hive's CAST. */
public final class Casts {
  private static final Map<DataType, String> FROM_TEXT =
      Map.of(
          DataTypes.BooleanType,
          "toBoolean",
          DataTypes.DoubleType,
          "toDouble",
          DataTypes.DateType,
          "toDate",
          DataTypes.TimestampType,
          "toTimestamp");

  private Casts() {}

  /** Converts a value whose type is known. */
  public static Expression to(Expression value, HiveType type) {
    if (Expressions.hiveType(value).equals(type)) {
      return value;
    }
    DataType target = SparkTypes.toSpark(type);
    if (!Cast.canCast(value.dataType(), target)) {
      throw SparkThread.errorHere(
          ErrorCode.WRONG_ARGUMENTS, "Cannot cast " + Expressions.hiveType(value) + " to " + type);
    }
    return fitted(Expressions.sparkCast(prepared(value, target), target), type);
  }

  /** Does the part of a conversion that Spark's cast would do otherwise. */
  private static Expression prepared(Expression value, DataType target) {
    DataType source = value.dataType();
    if (source instanceof StringType && FROM_TEXT.containsKey(target)) {
      return Expressions.invoke(TextValues.class, FROM_TEXT.get(target), target, List.of(value));
    } else if (source instanceof BooleanType && target instanceof StringType) {
      return new Upper(Expressions.sparkCast(value, target));
    } else if (source instanceof FloatType && target instanceof DecimalType) {
      // By its digits: 0.1 is not to become 0.100000001490116.
      return Expressions.sparkCast(value, DataTypes.StringType);
    } else if (source instanceof DecimalType && target instanceof IntegralType) {
      return new Cast(value, target, Scala.option(Expressions.ZONE), EvalMode.TRY());
    } else if (source instanceof IntegralType && target instanceof TimestampType) {
      return new MillisToTimestamp(value);
    }
    return value;
  }

  /** A cast that the user wrote, which Hive checks more strictly than one that it adds. */
  static Expression explicit(Expression value, HiveType type, SessionState session) {
    DataType target = SparkTypes.toSpark(type);
    if (session.settings().get(FunctionSettings.STRICT_TIMESTAMPS)) {
      if (value.dataType() instanceof NumericType && target instanceof TimestampType) {
        throw prohibited("NUMERIC types to TIMESTAMP");
      } else if (value.dataType() instanceof DatetimeType && target instanceof NumericType) {
        throw prohibited("DATE/TIMESTAMP types to NUMERIC");
      }
    }
    return to(value, type);
  }

  private static SkepException prohibited(String cast) {
    return SparkThread.errorHere(
        ErrorCode.INVALID_STATEMENT,
        "Casting " + cast + " is prohibited (" + FunctionSettings.STRICT_TIMESTAMPS.key() + ")");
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
