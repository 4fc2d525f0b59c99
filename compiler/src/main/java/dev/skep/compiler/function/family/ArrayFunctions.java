package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.ARGUMENT_TYPE;
import static dev.skep.api.error.ErrorCode.WRONG_ARGUMENTS;
import static dev.skep.api.type.HiveType.Primitive.BIGINT;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.SMALLINT;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.catalyst.Expressions.nullOf;
import static dev.skep.compiler.catalyst.Expressions.sparkCast;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.ANY;
import static dev.skep.compiler.function.Parameter.ARRAY;
import static dev.skep.compiler.function.Parameter.PRINTED;
import static dev.skep.compiler.function.Parameter.TEXT;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.takes;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Parameter;
import dev.skep.compiler.function.Signature;
import dev.skep.compiler.function.runtime.ComparisonKey;
import dev.skep.compiler.function.runtime.ElementSorting;
import dev.skep.compiler.function.runtime.Elements;
import dev.skep.compiler.function.runtime.MapElements;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import dev.skep.warehouse.format.interop.TimeTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/**
 * The functions of arrays. Hive does not convert elements, so a value that is compared with them
 * must have exactly their type.
 */
final class ArrayFunctions {
  static final Parameter STRUCTS =
      Parameter.of(
          "an array of structs",
          type ->
              type instanceof HiveType.ArrayOf array
                  && array.element() instanceof HiveType.StructOf);
  private static final Parameter BOUND = exactly(SMALLINT, INT, BIGINT).as(INT);

  /** Unlike CAST, {@code array_join} spells a boolean in small letters. */
  private static final Parameter JOINER =
      new Parameter(
          PRINTED.description(),
          PRINTED.accepts(),
          value ->
              value.dataType() instanceof BooleanType
                  ? sparkCast(value, DataTypes.StringType)
                  : PRINTED.conversion().apply(value));

  private ArrayFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    Signature andElement =
        call -> matching(takes(ARRAY, ANY).bind(call), ArrayFunctions::elementType);
    Signature twoArrays = call -> matching(takes(ARRAY, ARRAY).bind(call), Expression::dataType);
    return Stream.of(
        scalar(
            "array_contains",
            takes(ARRAY, ANY).withCountError(WRONG_ARGUMENTS),
            ArrayFunctions::contains),
        scalar("array_position", andElement, ArrayFunctions::position)
            .withHelp(
                "(array, value) - Returns the index of the first element that equals value, from 1, or 0 if there is none"),
        scalar("array_append", andElement, ArrayFunctions::ofSameType)
            .withHelp("(array, value) - Returns the array with value added at its end"),
        scalar("array_remove", andElement, call -> byEquality(call, "remove"))
            .withHelp("(array, value) - Returns the array without the elements that equal value"),
        scalar("array_compact", takes(ARRAY), call -> byElements(call, "compact"))
            .withHelp("(array) - Returns the array without its NULL elements"),
        scalar("array_distinct", takes(ARRAY), call -> byEquality(call, "distinct"))
            .withHelp("(array) - Returns the array with only the first of equal elements"),
        scalar("array_min", takes(ARRAY), ArrayFunctions::oneElement)
            .withHelp("(array) - Returns the least element that is not NULL"),
        scalar("array_max", takes(ARRAY), ArrayFunctions::oneElement)
            .withHelp("(array) - Returns the greatest element that is not NULL"),
        scalar("array_union", twoArrays, ArrayFunctions::union)
            .withHelp(
                "(array1, array2) - Returns the elements that are in either array, each once"),
        scalar("array_intersect", twoArrays, call -> byEquality(call, "intersect"))
            .withHelp("(array1, array2) - Returns the elements that are in both arrays, each once"),
        scalar("array_except", twoArrays, call -> byEquality(call, "except"))
            .withHelp(
                "(array1, array2) - Returns the elements of array1 that are not in array2, each once"),
        scalar("array_slice", takes(ARRAY, BOUND, BOUND), ArrayFunctions::slice)
            .withHelp(
                "(array, start, length) - Returns length elements from the index start, which counts from 0, or none if there are fewer"),
        scalar("array_join", takes(ARRAY, JOINER).thenOptional(JOINER), ArrayFunctions::joined)
            .withHelp(
                "(array, separator[, null_text]) - Joins the elements into a string, skipping NULLs unless null_text is given"),
        scalar("sort_array", takes(ARRAY), ArrayFunctions::sorted),
        scalar(
            "sort_array_by",
            takes(STRUCTS, TEXT).thenAnyNumberOf(TEXT),
            ArrayFunctions::sortedByFields));
  }

  private static Expression ofSameType(FunctionCall call) {
    return DeclaredTypes.as(call.catalyst(), call.type(0));
  }

  /**
   * Uses Catalyst's function, or Skep's method if the elements are of a kind that Catalyst cannot
   * hash.
   */
  private static Expression byEquality(FunctionCall call, String method) {
    return isUnhashed(call)
        ? DeclaredTypes.as(
            withMaps(call, method, call.get(0).dataType().asNullable()), call.type(0))
        : ofSameType(call);
  }

  private static Expression union(FunctionCall call) {
    if (!isUnhashed(call)) {
      return ofSameType(call);
    }
    DataType type = call.get(1).dataType();
    Expression both = new Concat(Scala.seq(List.of(sparkCast(call.get(0), type), call.get(1))));
    return DeclaredTypes.as(withMaps(call.with(List.of(both)), "distinct", type), call.type(0));
  }

  private static Expression position(FunctionCall call) {
    return holdsMaps(call)
        ? withMaps(call, "position", DataTypes.IntegerType)
        : sparkCast(call.catalyst(), DataTypes.IntegerType);
  }

  private static boolean isUnhashed(FunctionCall call) {
    DataType element = elementType(call.get(0));
    return !(element instanceof NullType) && !TypeUtils.typeWithProperEquals(element);
  }

  private static boolean holdsMaps(FunctionCall call) {
    return ComparisonKey.holdsMap(call.get(0).dataType());
  }

  private static Expression withMaps(FunctionCall call, String method, DataType result) {
    return Expressions.invoke(
        new MapElements(elementType(call.get(0))), method, result, call.arguments());
  }

  private static Expression oneElement(FunctionCall call) {
    return DeclaredTypes.as(call.catalyst(), ((HiveType.ArrayOf) call.type(0)).element());
  }

  private static Expression byElements(FunctionCall call, String method) {
    return DeclaredTypes.as(
        Expressions.invoke(
            new Elements(elementType(call.get(0))),
            method,
            call.get(0).dataType(),
            call.arguments()),
        call.type(0));
  }

  private static DataType elementType(Expression array) {
    return ((ArrayType) array.dataType()).elementType();
  }

  /**
   * Checks that the second argument has the type that the first requires. Only the names of struct
   * fields may differ.
   */
  private static FunctionCall matching(FunctionCall call, Function<Expression, DataType> asked) {
    DataType wanted = asked.apply(call.get(0));
    DataType given = call.get(1).dataType();
    if (!DataType.equalsStructurally(wanted, given, true)) {
      throw call.error(
          ARGUMENT_TYPE,
          "argument 2 must be %s, got %s".formatted(SparkTypes.toHive(wanted), call.type(1)));
    }
    return call.with(List.of(call.get(0), sparkCast(call.get(1), wanted.asNullable())));
  }

  private static Expression contains(FunctionCall call) {
    FunctionCall matched = matching(call, ArrayFunctions::elementType);
    if (!AggregateFunctions.COMPARABLE.accepts().test(call.type(1))) {
      throw call.error(WRONG_ARGUMENTS, "maps cannot be compared");
    }
    return Expressions.orElse(matched.catalyst(), Literal.FalseLiteral());
  }

  /** A NULL bound is refused, like a negative one. */
  private static Expression slice(FunctionCall call) {
    return byElements(
        call.with(
            List.of(
                call.get(0),
                Expressions.orElse(call.get(1), literal(-1)),
                Expressions.orElse(call.get(2), literal(-1)))),
        "slice");
  }

  /**
   * Builds {@code sort_array_by}, whose last argument may be ASC or DESC instead of a field's name.
   */
  private static Expression sorted(FunctionCall call) {
    if (!holdsMaps(call)) {
      return ofSameType(call);
    }
    Expression element = new BoundReference(0, elementType(call.get(0)), true);
    return sorted(call, sortKeys(element).map(Expressions::ascending).toList());
  }

  private static Expression sorted(FunctionCall call, List<SortOrder> order) {
    Expression array = call.get(0);
    return DeclaredTypes.as(
        Expressions.invoke(
            new ElementSorting(elementType(array), order),
            "sort",
            array.dataType(),
            List.of(array)),
        call.type(0));
  }

  /**
   * Catalyst cannot compare maps. In Hive a smaller one comes first, and then the entries decide.
   */
  private static Stream<Expression> sortKeys(Expression value) {
    Expression key = ComparisonKey.forEquality(value);
    return value.dataType() instanceof MapType
        ? Stream.of(new Size(value, true), key)
        : Stream.of(key);
  }

  private static Expression sortedByFields(FunctionCall call) {
    StructType struct = (StructType) elementType(call.get(0));
    List<String> names =
        IntStream.range(1, call.size())
            .mapToObj(
                index ->
                    String.valueOf(call.constant(index, ARGUMENT_TYPE))
                        .strip()
                        .toLowerCase(Locale.ROOT))
            .toList();
    String last = names.get(names.size() - 1);
    boolean directed = names.size() > 1 && (last.equals("asc") || last.equals("desc"));
    List<SortOrder> order = new ArrayList<>();
    for (String name : names.subList(0, names.size() - (directed ? 1 : 0))) {
      int field = List.of(struct.fieldNames()).indexOf(name);
      if (field < 0) {
        throw call.error(WRONG_ARGUMENTS, "cannot find field " + name);
      }
      Expression key = new GetStructField(new BoundReference(0, struct, true), field, Scala.none());
      sortKeys(key)
          .map(directed && last.equals("desc") ? Expressions::descending : Expressions::ascending)
          .forEach(order::add);
    }
    return sorted(call, order);
  }

  /** Builds {@code array_join}, which in Hive returns NULL for an empty array. */
  private static Expression joined(FunctionCall call) {
    DataType element = elementType(call.get(0));
    DataType strings = DataTypes.createArrayType(DataTypes.StringType);
    Expression texts =
        element instanceof DecimalType
            ? Expressions.invoke(new Elements(element), "trimmed", strings, List.of(call.get(0)))
            : TimeTypes.holdsTime(element)
                ? Casts.to(call.get(0), new HiveType.ArrayOf(HiveType.Primitive.STRING))
                : sparkCast(call.get(0), strings);
    Expression skipping = StringFunctions.elementsJoined(call.with(List.of(texts, call.get(1))));
    return new If(
        new EqualTo(new Size(call.get(0), true), literal(0)),
        nullOf(DataTypes.StringType),
        call.size() == 2
            ? skipping
            : Expressions.orElse(
                StringFunctions.elementsJoined(call.with(List.of(texts, call.get(1), call.get(2)))),
                skipping));
  }
}
