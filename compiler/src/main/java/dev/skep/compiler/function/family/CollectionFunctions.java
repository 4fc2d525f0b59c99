package dev.skep.compiler.function.family;

import static dev.skep.api.error.ErrorCode.ARGUMENT_COUNT;
import static dev.skep.api.error.ErrorCode.ARGUMENT_TYPE;
import static dev.skep.api.type.HiveType.Primitive.STRING;
import static dev.skep.api.type.HiveType.Primitive.VOID;
import static dev.skep.compiler.catalyst.Expressions.literal;
import static dev.skep.compiler.function.FunctionDefinition.scalar;
import static dev.skep.compiler.function.Parameter.ANY;
import static dev.skep.compiler.function.Parameter.ARRAY;
import static dev.skep.compiler.function.Parameter.MAP;
import static dev.skep.compiler.function.Signature.takes;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SameValue;
import dev.skep.compiler.catalyst.SizedCall;
import dev.skep.compiler.function.Coercions;
import dev.skep.compiler.function.FunctionCall;
import dev.skep.compiler.function.FunctionDefinition;
import dev.skep.compiler.function.Growth;
import dev.skep.compiler.function.Signature;
import dev.skep.compiler.function.TypeGroup;
import dev.skep.compiler.function.runtime.Elements;
import dev.skep.compiler.function.runtime.ValueSize;
import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** The functions that make arrays, maps and structs, and those of maps. */
final class CollectionFunctions {
  private static final Signature ANY_VALUES = takes().thenAnyNumberOf(ANY);

  private CollectionFunctions() {}

  static Stream<FunctionDefinition> definitions() {
    return Stream.of(
        scalar("array", ANY_VALUES, CollectionFunctions::array),
        scalar("map", ANY_VALUES, CollectionFunctions::map),
        scalar(
            "struct", ANY_VALUES, call -> struct(call.arguments(), index -> "col" + (index + 1))),
        scalar("named_struct", ANY_VALUES, CollectionFunctions::namedStruct),
        scalar(
            "size",
            takes(ARRAY.or(MAP).orNull()),
            call ->
                call.type(0) == VOID
                    ? literal(-1)
                    : new Size(allEntries(call.get(0)).orElse(call.get(0)), true)),
        scalar("map_keys", takes(MAP), call -> side(call, 0, HiveType.MapOf::key)),
        scalar("map_values", takes(MAP), call -> side(call, 1, HiveType.MapOf::value)));
  }

  /** An empty array or map in place of NULL. */
  static Expression orEmpty(Expression collection) {
    DataType type = collection.dataType();
    return Expressions.orElse(
        collection,
        type instanceof MapType
            ? Expressions.sparkCast(new CreateMap(Scala.emptySeq(), false), type)
            : new Literal(new GenericArrayData(new Object[0]), type));
  }

  private static Expression side(
      FunctionCall call, int field, Function<HiveType.MapOf, HiveType> side) {
    return DeclaredTypes.as(
        allEntries(call.get(0))
            .map(entries -> fieldOfEach(entries, field))
            .orElseGet(() -> orEmpty(call.catalyst())),
        new HiveType.ArrayOf(side.apply((HiveType.MapOf) call.type(0))));
  }

  private static Expression fieldOfEach(Expression entries, int field) {
    StructType entry = (StructType) ((ArrayType) entries.dataType()).elementType();
    return new GetArrayStructFields(entries, entry.apply(field), field, entry.size(), true);
  }

  /**
   * Returns the entries of a call of {@code map} whose keys may be NULL, with the one that the map
   * itself cannot hold. It is empty for any other expression.
   */
  static Optional<Expression> allEntries(Expression map) {
    if (map instanceof SameValue || (map instanceof SizedCall sized && sized.onlyMeasures())) {
      return allEntries(map.children().head());
    }
    return map instanceof MapFromEntries made
            && made.child() instanceof Invoke kept
            && kept.functionName().equals("withKey")
        ? Optional.of(
            Expressions.invoke(
                new Elements(((ArrayType) kept.dataType()).elementType()),
                "lastOfEachKey",
                kept.dataType(),
                Scala.list(kept.arguments())))
        : Optional.empty();
  }

  private static Expression array(FunctionCall call) {
    HiveType element = commonType(call, call.arguments());
    return DeclaredTypes.as(
        measured(call, call.with(Coercions.all(call.arguments(), element)).catalyst()),
        new HiveType.ArrayOf(element));
  }

  private static Expression map(FunctionCall call) {
    List<Expression> keys = everyOther(call, 0);
    List<Expression> values = everyOther(call, 1);
    HiveType.MapOf type = new HiveType.MapOf(commonType(call, keys), commonType(call, values));
    if (TypeGroup.COMPLEX.contains(type.key())) {
      throw call.error(ARGUMENT_TYPE, "the keys must be of a primitive type");
    }
    return DeclaredTypes.as(
        measured(call, map(Coercions.all(keys, type.key()), Coercions.all(values, type.value()))),
        type);
  }

  /**
   * Checks the size of a new collection before a row copies it. It only refers to its elements
   * until then, so one that holds the same large value many times is cheap to make.
   */
  private static Expression measured(FunctionCall call, Expression collection) {
    long varying =
        call.arguments().stream()
            .filter(value -> ValueSize.varies(value.dataType()) && !(value instanceof Literal))
            .count();
    return varying < 2 ? collection : Growth.times(1).checked(call.name(), collection);
  }

  /**
   * Leaves out the entries whose key is NULL, which Catalyst's maps cannot hold. Hive loses them
   * too, as soon as the map passes through a job or a text file.
   */
  private static Expression map(List<Expression> keys, List<Expression> values) {
    if (keys.stream().noneMatch(CollectionFunctions::mayBeNull)) {
      return new CreateMap(seq(interleaved(keys, values)), false);
    }
    Expression entries =
        new CreateArray(
            seq(
                IntStream.range(0, keys.size())
                    .<Expression>mapToObj(
                        entry ->
                            new CreateNamedStruct(
                                seq(
                                    List.of(
                                        literal("key"),
                                        keys.get(entry),
                                        literal("value"),
                                        values.get(entry)))))
                    .toList()));
    ArrayType type = (ArrayType) entries.dataType().asNullable();
    return new MapFromEntries(
        Expressions.invoke(new Elements(type.elementType()), "withKey", type, List.of(entries)));
  }

  private static boolean mayBeNull(Expression key) {
    return !key.foldable() || key.eval(InternalRow.empty()) == null;
  }

  private static Expression namedStruct(FunctionCall call) {
    return struct(
        everyOther(call, 1),
        index -> {
          Object name = call.constant(2 * index, ARGUMENT_TYPE);
          if (name == null) {
            throw call.error(ARGUMENT_TYPE, "a field's name cannot be NULL");
          }
          return name.toString().toLowerCase(Locale.ROOT);
        });
  }

  private static Expression struct(List<Expression> values, IntFunction<String> names) {
    List<Column> fields =
        IntStream.range(0, values.size())
            .mapToObj(
                index -> new Column(names.apply(index), Expressions.hiveType(values.get(index))))
            .toList();
    return DeclaredTypes.as(
        new CreateNamedStruct(
            seq(
                interleaved(
                    fields.stream().<Expression>map(field -> literal(field.name())).toList(),
                    values))),
        new HiveType.StructOf(fields));
  }

  /** Values that are all NULL count as strings. */
  private static HiveType commonType(FunctionCall call, List<Expression> values) {
    HiveType type = Coercions.toChoose(call, values);
    return type == VOID ? STRING : type;
  }

  private static List<Expression> everyOther(FunctionCall call, int first) {
    if (call.size() % 2 != 0) {
      throw call.error(ARGUMENT_COUNT, "the arguments must come in pairs");
    }
    return IntStream.range(0, call.size() / 2)
        .mapToObj(pair -> call.get(2 * pair + first))
        .toList();
  }

  private static List<Expression> interleaved(List<Expression> firsts, List<Expression> seconds) {
    return IntStream.range(0, firsts.size())
        .boxed()
        .flatMap(pair -> Stream.of(firsts.get(pair), seconds.get(pair)))
        .toList();
  }
}
