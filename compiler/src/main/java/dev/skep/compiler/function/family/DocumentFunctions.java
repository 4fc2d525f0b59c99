package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.ARGUMENT_TYPE;
import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.PRIMITIVE;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Signature.form;
import static dev.skep.compiler.function.Signature.takes;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.runtime.Arguments;
import dev.skep.compiler.function.runtime.JsonReading;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.UDFJson;
import org.apache.hadoop.hive.ql.udf.UDFParseUrl;
import org.apache.hadoop.hive.ql.udf.xml.GenericUDFXPath;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathBoolean;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathDouble;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathFloat;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathInteger;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathLong;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathShort;
import org.apache.hadoop.hive.ql.udf.xml.UDFXPathString;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataTypes;

/**
 * The functions that extract parts of JSON, XML and URLs. Most use Hive's own classes, since
 * parsing costs far more than the adapter does.
 */
final class DocumentFunctions {
  private DocumentFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        byPath("get_json_object", UDFJson.class),
        scalar("json_read", takes(PRINTED, PRIMITIVE), DocumentFunctions::jsonValue)
            .withHelp(
                """
                (json, type) - Returns the JSON text as a value of the given type
                Example:
                  > SELECT _FUNC_('{"a":[1,2]}', 'struct<a:array<int>>').a[1];
                  2"""),
        scalar(
            "parse_url",
            form(STRING, STRING).or(STRING, STRING, STRING),
            call -> call.hive(UDFParseUrl.class)),
        scalar(
            "xpath",
            takes(PRINTED, PRINTED).withCountError(WRONG_ARGUMENTS),
            call -> checked(call, "present").parsingItsText().hive(GenericUDFXPath.class)),
        byPath("xpath_string", UDFXPathString.class),
        unboxed("xpath_boolean", UDFXPathBoolean.class),
        unboxed("xpath_short", UDFXPathShort.class),
        unboxed("xpath_int", UDFXPathInteger.class),
        unboxed("xpath_long", UDFXPathLong.class),
        unboxed("xpath_float", UDFXPathFloat.class),
        unboxed("xpath_double", UDFXPathDouble.class).withSynonyms("xpath_number"));
  }

  private static FunctionDefinition byPath(String name, Class<?> type) {
    return scalar(name, form(STRING, STRING), call -> call.parsingItsText().hive(type));
  }

  /**
   * Defines an XPath function that returns a Java primitive, and so cannot return NULL for a
   * missing document or path.
   */
  private static FunctionDefinition unboxed(String name, Class<?> type) {
    return scalar(
        name, form(STRING, STRING), call -> checked(call, "filled").parsingItsText().hive(type));
  }

  /**
   * Adds a check that gives a clear error where Hive's class would throw a NullPointerException.
   */
  private static FunctionCall checked(FunctionCall call, String check) {
    return call.with(
        call.arguments().stream()
            .<Expression>map(
                text ->
                    new StaticInvoke(
                        Arguments.class,
                        DataTypes.StringType,
                        check,
                        Scala.seq(List.of(text, Expressions.literal(call.name()))),
                        Scala.emptySeq(),
                        false,
                        false,
                        true,
                        Scala.none()))
            .toList());
  }

  private static Expression jsonValue(FunctionCall call) {
    HiveType type;
    try {
      type = HiveType.parse(String.valueOf(call.constant(1, ARGUMENT_TYPE)));
    } catch (IllegalArgumentException e) {
      throw call.error(WRONG_ARGUMENTS, "argument 2 must be a type: " + e.getMessage());
    }
    return Expressions.invoke(
        new JsonReading(type),
        "read",
        SparkTypes.toSpark(type),
        List.of(call.parsingItsText().get(0)));
  }
}
