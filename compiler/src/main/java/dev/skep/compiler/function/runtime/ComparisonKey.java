package dev.skep.compiler.function.runtime;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.warehouse.format.interop.TimeTypes;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/**
 * Converts an array, a map or a struct to a key that Catalyst compares as Hive compares the value.
 * Maps with the same entries in any order have equal keys. A NULL inside the value sorts after
 * everything else, whereas Catalyst would sort it first.
 *
 * <p>In a key, each member is a pair of whether it is NULL and its own key, and a map is an array
 * of its entries in the order of their keys.
 */
public record ComparisonKey(DataType type) implements Serializable {
  /** The key of a value, which is NULL if the value is. */
  public static Expression of(Expression value) {
    DataType type = value.dataType();
    return isNested(type)
        ? Expressions.invoke(
            new ComparisonKey(type), "comparisonKey", keyType(type), List.of(value))
        : value;
  }

  /**
   * Returns the expression to use in a test of equality: the key if the value holds maps, and
   * otherwise the value itself.
   */
  public static Expression forEquality(Expression value) {
    return holdsMap(value.dataType()) ? of(value) : value;
  }

  public static boolean holdsMap(DataType type) {
    return type.existsRecursively(MapType.class::isInstance);
  }

  public static boolean isKey(Expression value) {
    return value instanceof Invoke call
        && call.targetObject() instanceof Literal target
        && target.value() instanceof ComparisonKey;
  }

  /** Orders the keys of values of this type. */
  Comparator<Object> keyOrder() {
    return TypeUtils.getInterpretedOrdering(keyType(type));
  }

  private static boolean isNested(DataType type) {
    return type instanceof ArrayType
        || type instanceof MapType
        || (type instanceof StructType && !TimeTypes.isTime(type));
  }

  private static DataType keyType(DataType type) {
    if (type instanceof ArrayType array) {
      return DataTypes.createArrayType(memberType(array.elementType()));
    } else if (type instanceof MapType map) {
      return DataTypes.createArrayType(
          rowType(List.of(keyType(map.keyType()), memberType(map.valueType()))));
    } else if (type instanceof StructType struct && isNested(type)) {
      return rowType(
          Arrays.stream(struct.fields()).map(field -> memberType(field.dataType())).toList());
    }
    return type;
  }

  private static DataType memberType(DataType type) {
    return rowType(List.of(DataTypes.BooleanType, keyType(type)));
  }

  private static DataType rowType(List<DataType> fields) {
    return DataTypes.createStructType(
        IntStream.range(0, fields.size())
            .mapToObj(index -> DataTypes.createStructField("f" + index, fields.get(index), true))
            .toList());
  }

  /** Generated code calls this, and EXPLAIN shows its name. */
  public Object comparisonKey(Object value) {
    return key(value, type);
  }

  private static Object key(Object value, DataType type) {
    if (type instanceof ArrayType array) {
      ArrayData elements = (ArrayData) value;
      return new GenericArrayData(
          IntStream.range(0, elements.numElements())
              .mapToObj(index -> member(elements, index, array.elementType()))
              .toArray());
    } else if (type instanceof MapType map) {
      return sortedEntries((MapData) value, map);
    } else if (type instanceof StructType struct && isNested(type)) {
      return new GenericInternalRow(
          IntStream.range(0, struct.size())
              .mapToObj(index -> member((InternalRow) value, index, struct.apply(index).dataType()))
              .toArray());
    }
    return value;
  }

  private static ArrayData sortedEntries(MapData entries, MapType type) {
    Comparator<Object> keyOrder = new ComparisonKey(type.keyType()).keyOrder();
    return new GenericArrayData(
        IntStream.range(0, entries.numElements())
            .mapToObj(
                index ->
                    new Object[] {
                      key(entries.keyArray().get(index, type.keyType()), type.keyType()),
                      member(entries.valueArray(), index, type.valueType())
                    })
            .sorted(Comparator.comparing(entry -> entry[0], keyOrder))
            .map(GenericInternalRow::new)
            .toArray());
  }

  private static InternalRow member(SpecializedGetters parent, int index, DataType type) {
    boolean isNull = parent.isNullAt(index);
    return new GenericInternalRow(
        new Object[] {isNull, isNull ? null : key(parent.get(index, type), type)});
  }
}
