package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.BIGINT;
import static dev.skep.api.type.HiveType.Primitive.BINARY;
import static dev.skep.api.type.HiveType.Primitive.DOUBLE;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.form;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.compiler.function.family.StringFunctions.TEXT_OR_BYTES;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.runtime.Encodings;
import dev.skep.compiler.function.runtime.Numbers;
import dev.skep.compiler.function.runtime.Strings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFAesDecrypt;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFAesEncrypt;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IntegralDivide;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;

/** The functions that spell a value in another base, character set or cipher. */
final class EncodingFunctions {

  private EncodingFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        scalar("ascii", form(STRING), FunctionCall::catalyst),
        scalar("chr", form(BIGINT).or(DOUBLE), EncodingFunctions::character),
        scalar("bin", form(BIGINT), FunctionCall::catalyst),
        scalar(
            "conv",
            form(STRING, INT, INT),
            call -> call.invoke(Numbers.class, "convertBase", DataTypes.StringType)),
        scalar(
            "hex",
            form(BIGINT).or(STRING).or(BINARY),
            call -> call.growing(Growth.times(2), FunctionCall::catalyst)),
        scalar("unhex", form(STRING), FunctionCall::catalyst),
        scalar(
            "base64",
            form(BINARY),
            call ->
                call.growing(
                    bytes ->
                        new IntegralDivide(
                            Growth.times(4).bytes(bytes), new Literal(3L, DataTypes.LongType)),
                    bytes -> new Base64(bytes.get(0), false))),
        scalar(
            "unbase64",
            form(STRING),
            call -> call.invoke(Encodings.class, "fromBase64", DataTypes.BinaryType)),
        scalar(
            "encode",
            takes(TEXT, TEXT),
            call ->
                call.growing(
                    Growth.times(2),
                    values -> values.invoke(Encodings.class, "encode", DataTypes.BinaryType))),
        scalar(
            "decode",
            takes(exactly(BINARY).orNull().as(BINARY), TEXT),
            call ->
                call.growing(
                    Growth.times(2),
                    values -> values.invoke(Encodings.class, "decode", DataTypes.StringType))),
        scalar(
                "deserialize",
                takes(TEXT, TEXT).withCountError(WRONG_ARGUMENTS),
                call ->
                    call.growing(
                        texts ->
                            Expressions.invoke(
                                Encodings.class, "messageSize", DataTypes.LongType, texts),
                        texts -> texts.invoke(Encodings.class, "message", DataTypes.StringType)))
            .withHelp(
                "(message, format) - Returns a message of the metastore as plain text; the format is gzip, gzip(json-2.0) or json-0.2"),
        scalar(
                "split_map_privs",
                takes(PRINTED),
                call ->
                    call.growing(
                        Growth.by("words"),
                        flags ->
                            flags.invoke(
                                Encodings.class,
                                "privileges",
                                DataTypes.createArrayType(DataTypes.StringType))))
            .withHelp(
                "(flags) - Returns the names of the privileges whose flags are 1, as in '1 0 1'"),
        scalar(
            "aes_encrypt",
            takes(TEXT_OR_BYTES, TEXT_OR_BYTES),
            call -> call.hive(GenericUDFAesEncrypt.class)),
        scalar(
            "aes_decrypt",
            takes(exactly(BINARY), TEXT_OR_BYTES),
            call -> call.hive(GenericUDFAesDecrypt.class)));
  }

  /** A fraction is rounded down, so that a negative one stays negative. */
  private static Expression character(FunctionCall call) {
    return Expressions.invoke(
        Strings.class, "character", DataTypes.StringType, List.of(call.catalyst("floor")));
  }
}
