package dev.skep.compiler.function.runtime;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Measures values of one type by about the bytes that they take in a row. */
public record ValueSize(DataType type) implements Serializable {
  /** Whether values of the type can have any size. */
  public static boolean varies(DataType type) {
    return type instanceof StringType
        || type instanceof BinaryType
        || type instanceof ArrayType
        || type instanceof MapType
        || (type instanceof StructType struct && struct.exists(field -> varies(field.dataType())));
  }

  public long of(Object value) {
    return of(value, type);
  }

  private static long of(Object value, DataType type) {
    if (value instanceof UTF8String text) {
      return text.numBytes();
    } else if (value instanceof byte[] bytes) {
      return bytes.length;
    } else if (type instanceof ArrayType array) {
      return ofElements((ArrayData) value, array.elementType());
    } else if (type instanceof MapType map) {
      return ofElements(((MapData) value).keyArray(), map.keyType())
          + ofElements(((MapData) value).valueArray(), map.valueType());
    }
    long size = 0;
    if (type instanceof StructType struct) {
      for (int field = 0; field < struct.size(); field++) {
        size += Long.BYTES + at((InternalRow) value, field, struct.apply(field).dataType());
      }
    }
    return size;
  }

  static long ofElements(ArrayData array, DataType type) {
    if (array instanceof UnsafeArrayData encoded) {
      return encoded.getSizeInBytes();
    }
    long size = (long) Long.BYTES * array.numElements();
    if (varies(type)) {
      for (int index = 0; index < array.numElements(); index++) {
        size += at(array, index, type);
      }
    }
    return size;
  }

  private static long at(SpecializedGetters values, int index, DataType type) {
    return values.isNullAt(index) ? 0 : of(values.get(index, type), type);
  }
}
