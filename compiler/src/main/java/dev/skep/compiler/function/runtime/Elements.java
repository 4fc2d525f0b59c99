package dev.skep.compiler.function.runtime;

import dev.skep.warehouse.format.record.NanoTimes;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Functions of arrays whose elements have the given type. */
public record Elements(DataType type) implements Serializable {
  public ArrayData compact(ArrayData array) {
    return picked(array, indexes(array).filter(index -> !array.isNullAt(index)));
  }

  /** Those of the (key, value) structs whose key is not NULL. */
  public ArrayData withKey(ArrayData entries) {
    return picked(
        entries, indexes(entries).filter(index -> !entries.getStruct(index, 2).isNullAt(0)));
  }

  /**
   * The last of the (key, value) structs with each key, in the place of the first. NULL is a key
   * too.
   */
  public ArrayData lastOfEachKey(ArrayData entries) {
    DataType keyType = ((StructType) type).apply(0).dataType();
    Map<@Nullable Object, Integer> last = new LinkedHashMap<>();
    for (int index = 0; index < entries.numElements(); index++) {
      InternalRow entry = entries.getStruct(index, 2);
      Object key = entry.isNullAt(0) ? null : entry.get(0, keyType);
      last.put(
          key instanceof byte[] bytes
              ? ByteBuffer.wrap(bytes)
              : key instanceof InternalRow time
                  ? List.of(NanoTimes.micros(time), NanoTimes.nanos(time))
                  : key,
          index);
    }
    return picked(entries, last.values().stream().mapToInt(Integer::intValue));
  }

  /** A slice that would pass the end is empty. */
  public ArrayData slice(ArrayData array, int start, int length) {
    if (array.numElements() == 0 || (long) start + length > array.numElements()) {
      return picked(array, IntStream.empty());
    }
    Arguments.require(
        start >= 0 && length >= 0, "array_slice takes no negative or NULL start or length");
    return picked(array, IntStream.range(start, start + length));
  }

  /** Returns an array with a struct of (index, element) for each element. */
  public ArrayData numbered(ArrayData array) {
    return new GenericArrayData(
        indexes(array)
            .mapToObj(index -> new GenericInternalRow(new Object[] {index, element(array, index)}))
            .toArray());
  }

  /** Decimals as strings without trailing zeros. */
  public ArrayData trimmed(ArrayData array) {
    return new GenericArrayData(
        indexes(array)
            .mapToObj(
                index ->
                    element(array, index) instanceof Decimal number
                        ? Decimals.digits(number)
                        : null)
            .toArray());
  }

  ArrayData picked(ArrayData array, IntStream indexes) {
    return new GenericArrayData(indexes.mapToObj(index -> element(array, index)).toArray());
  }

  private @Nullable Object element(ArrayData array, int index) {
    return array.isNullAt(index) ? null : array.get(index, type);
  }

  static IntStream indexes(ArrayData array) {
    return IntStream.range(0, array.numElements());
  }
}
