package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.INVALID_STATEMENT;
import static dev.skep.api.type.HiveType.Primitive.BIGINT;
import static dev.skep.api.type.HiveType.Primitive.INT;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.api.type.HiveType.Primitive.VOID;
import static dev.skep.compiler.function.Parameter.ANY;
import static dev.skep.compiler.function.Parameter.ARRAY;
import static dev.skep.compiler.function.Parameter.MAP;
import static dev.skep.compiler.function.Parameter.exactly;
import static dev.skep.compiler.function.Signature.takes;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.function.Casts;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.FunctionKind;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.ParameterList;
import dev.skep.compiler.function.runtime.Elements;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFJSONTuple;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTFParseUrlTuple;
import org.apache.spark.sql.catalyst.expressions.ArraysZip;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.expressions.MapEntries;
import org.apache.spark.sql.catalyst.expressions.ReplicateRows;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The functions that generate rows. */
final class TableFunctions {
  private static final int MAX_STACKED = 100_000;

  private TableFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    ParameterList strings =
        takes(exactly(STRING), exactly(STRING)).thenAnyNumberOf(exactly(STRING));
    return Stream.of(
        table("explode", takes(ARRAY.or(MAP)), TableFunctions::explode),
        table("posexplode", takes(ARRAY), TableFunctions::numbered),
        table("inline", takes(ArrayFunctions.STRUCTS), call -> rows(call.get(0), call.type(0))),
        table("stack", takes(exactly(INT), ANY).thenAnyNumberOf(ANY), TableFunctions::stack),
        table(
            "replicate_rows",
            takes(exactly(BIGINT), ANY).thenAnyNumberOf(ANY),
            call ->
                new ReplicateRows(
                    Scala.seq(
                        Stream.concat(
                                Stream.of(Growth.by("rows").checked(call.name(), call.get(0))),
                                call.arguments().stream())
                            .toList()))),
        table(
            "json_tuple", strings, call -> call.parsingItsText().hive(GenericUDTFJSONTuple.class)),
        table("parse_url_tuple", strings, call -> call.hive(GenericUDTFParseUrlTuple.class)));
  }

  /** Defines a table function. Hive reports all its bad arguments with the general error code. */
  private static FunctionDefinition table(
      String name, ParameterList parameters, Function<FunctionCall, Expression> body) {
    return FunctionDefinition.of(
        name, FunctionKind.TABLE, parameters.withErrors(INVALID_STATEMENT), body);
  }

  /**
   * Generates rows from an array of structs. Catalyst can carry a CHAR or VARCHAR type to a
   * generated column only in the metadata of a struct's field.
   */
  private static Expression rows(Expression structs, HiveType type) {
    return new Inline(Expressions.sparkCast(structs, SparkTypes.toSpark(type)));
  }

  private static Expression rows(Expression structs, List<Column> columns) {
    return rows(structs, new HiveType.ArrayOf(new HiveType.StructOf(columns)));
  }

  private static Expression explode(FunctionCall call) {
    Optional<Expression> entries = CollectionFunctions.allEntries(call.get(0));
    if (entries.isEmpty() && call.type(0).equals(SparkTypes.toHive(call.get(0).dataType()))) {
      return call.catalyst();
    }
    return call.type(0) instanceof HiveType.MapOf map
        ? rows(
            entries.orElseGet(() -> new MapEntries(call.get(0))),
            List.of(new Column("key", map.key()), new Column("value", map.value())))
        : rows(
            new ArraysZip(Scala.seqOf(call.get(0)), Scala.seqOf(Expressions.literal("col"))),
            List.of(new Column("col", ((HiveType.ArrayOf) call.type(0)).element())));
  }

  private static Expression numbered(FunctionCall call) {
    HiveType element = ((HiveType.ArrayOf) call.type(0)).element();
    DataType structs =
        DataTypes.createArrayType(
            SparkTypes.schema(List.of(new Column("pos", INT), new Column("val", element))));
    return new Inline(
        Expressions.invoke(
            new Elements(SparkTypes.toSpark(element)),
            "numbered",
            structs,
            List.of(Growth.by("rows").checked(call.name(), call.get(0)))));
  }

  private static Expression stack(FunctionCall call) {
    if (!(call.constant(0, INVALID_STATEMENT) instanceof Integer count
        && count > 0
        && count <= MAX_STACKED)) {
      throw call.error(INVALID_STATEMENT, "the number of rows must be from 1 to " + MAX_STACKED);
    }
    int width = (call.size() - 2) / count + 1;
    List<Column> columns =
        IntStream.range(0, width)
            .mapToObj(column -> new Column("col" + column, stackedType(call, column, width)))
            .toList();
    List<Expression> structs =
        IntStream.range(0, count)
            .<Expression>mapToObj(
                row ->
                    CreateStruct.create(
                        Scala.seq(
                            IntStream.range(0, width)
                                .mapToObj(
                                    column ->
                                        Casts.to(
                                            call.getOr(
                                                1 + row * width + column,
                                                Expressions.nullOf(DataTypes.NullType)),
                                            columns.get(column).type()))
                                .toList())))
            .map(struct -> Expressions.sparkCast(struct, SparkTypes.schema(columns)))
            .toList();
    return new Inline(new CreateArray(Scala.seq(structs)));
  }

  private static HiveType stackedType(FunctionCall call, int column, int width) {
    List<HiveType> types =
        IntStream.iterate(1 + column, index -> index < call.size(), index -> index + width)
            .mapToObj(call::type)
            .filter(type -> type != VOID)
            .distinct()
            .toList();
    if (types.size() > 1) {
      throw call.error(
          INVALID_STATEMENT,
          "the types in column %d should be equal, but are %s".formatted(column + 1, types));
    }
    return types.isEmpty() ? VOID : types.get(0);
  }
}
