package dev.skep.compiler.function;

import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.catalyst.Expressions;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NaNvl;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.ShortType;

/** Catalyst's functions with a small change to their arguments or result. */
final class AdjustedFunctions {
  private static final int SHA_256 = 256;

  private AdjustedFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        withinDomain("sqrt"),
        withinDomain("acos"),
        withinDomain("asin"),
        scalar(
            "abs",
            1,
            arguments ->
                CatalystFunctions.build(
                    "abs",
                    isSmallInteger(arguments.get(0))
                        ? Coercions.all(arguments, Primitive.INT)
                        : arguments)),
        scalar(
            "sign",
            1,
            arguments ->
                Casts.to(
                    CatalystFunctions.build("sign", arguments),
                    arguments.get(0).dataType() instanceof DecimalType
                        ? Primitive.INT
                        : Primitive.DOUBLE)),
        givingInt("width_bucket"),
        givingInt("array_position"),
        scalar(
            "array_contains",
            2,
            arguments ->
                new Coalesce(
                    seq(
                        List.of(
                            CatalystFunctions.build("array_contains", arguments),
                            Literal.FalseLiteral())))),
        scalar(
            "array_slice",
            3,
            arguments ->
                new Slice(
                    arguments.get(0),
                    CatalystFunctions.build("+", List.of(arguments.get(1), Expressions.literal(1))),
                    arguments.get(2))),
        scalar(
            "base64",
            1,
            arguments ->
                new org.apache.spark.sql.catalyst.expressions.Base64(arguments.get(0), false)),
        scalar(
            "mask_hash",
            1,
            arguments ->
                Coercions.isText(arguments.get(0))
                    ? new Sha2(arguments.get(0), Expressions.literal(SHA_256))
                    : Expressions.nullOf(arguments.get(0).dataType())),
        scalar("mid", arguments -> CatalystFunctions.build("substr", arguments)));
  }

  /** Outside its domain the function gives NULL, not NaN. */
  private static FunctionDefinition withinDomain(String name) {
    return scalar(
        name,
        1,
        arguments ->
            new NaNvl(
                CatalystFunctions.build(name, arguments),
                Expressions.nullOf(DataTypes.DoubleType)));
  }

  private static FunctionDefinition givingInt(String name) {
    return scalar(
        name,
        arguments ->
            Expressions.sparkCast(CatalystFunctions.build(name, arguments), DataTypes.IntegerType));
  }

  private static boolean isSmallInteger(Expression value) {
    return value.dataType() instanceof ByteType || value.dataType() instanceof ShortType;
  }
}
