package dev.skep.compiler.engine.result;

import dev.skep.api.result.ColumnValues;
import dev.skep.api.result.Encoding;
import dev.skep.api.result.RowBatch;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.api.type.HiveType.Primitive;
import dev.skep.compiler.function.runtime.ValueText;
import dev.skep.warehouse.format.interop.SparkTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Appends Spark's rows to result batches. */
final class RowEncoder {
  private interface Appender {
    void append(InternalRow row, int ordinal, ColumnValues values);
  }

  private final Appender[] appenders;
  private final HiveType[] types;

  RowEncoder(List<Column> columns, ValueText text) {
    types = columns.stream().map(Column::type).toArray(HiveType[]::new);
    appenders =
        columns.stream().map(column -> appender(column.type(), text)).toArray(Appender[]::new);
  }

  void append(InternalRow row, RowBatch batch) {
    for (int ordinal = 0; ordinal < appenders.length; ordinal++) {
      ColumnValues values = batch.columns().get(ordinal);
      if (row.isNullAt(ordinal)) {
        values.appendNull();
      } else {
        appenders[ordinal].append(row, ordinal, values);
      }
    }
  }

  /** Appends the rows one column at a time, so that each loop handles a single type. */
  void append(ColumnarBatch source, int[] rows, RowBatch batch) {
    for (int ordinal = 0; ordinal < appenders.length; ordinal++) {
      ColumnVector vector = source.column(ordinal);
      ColumnValues values = batch.columns().get(ordinal);
      values.reserve(rows.length);
      int from = 0;
      for (int at = 0; vector.hasNull() && at < rows.length; at++) {
        if (vector.isNullAt(rows[at])) {
          copy(source, ordinal, rows, from, at, values);
          values.appendNull();
          from = at + 1;
        }
      }
      copy(source, ordinal, rows, from, rows.length, values);
    }
  }

  /**
   * Copies a range of the rows in which no value is null. Each of the commonest types has a loop of
   * its own, into which the JIT compiler can inline every call.
   */
  private void copy(
      ColumnarBatch source, int ordinal, int[] rows, int from, int to, ColumnValues values) {
    HiveType type = types[ordinal];
    ColumnVector vector = source.column(ordinal);
    if (type == Primitive.STRING) {
      for (int at = from; at < to; at++) {
        appendString(vector.getUTF8String(rows[at]), values);
      }
    } else if (type == Primitive.INT) {
      for (int at = from; at < to; at++) {
        values.appendLong(vector.getInt(rows[at]));
      }
    } else if (type == Primitive.BIGINT) {
      for (int at = from; at < to; at++) {
        values.appendLong(vector.getLong(rows[at]));
      }
    } else if (type == Primitive.DOUBLE) {
      for (int at = from; at < to; at++) {
        values.appendDouble(vector.getDouble(rows[at]));
      }
    } else if (type == Primitive.BOOLEAN) {
      for (int at = from; at < to; at++) {
        values.appendBoolean(vector.getBoolean(rows[at]));
      }
    } else {
      for (int at = from; at < to; at++) {
        appenders[ordinal].append(source.getRow(rows[at]), ordinal, values);
      }
    }
  }

  private static void appendString(UTF8String text, ColumnValues values) {
    int start = (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET;
    if (text.getBaseObject() instanceof byte[] bytes && isAscii(bytes, start, text.numBytes())) {
      values.appendBytes(bytes, start, text.numBytes());
    } else {
      values.appendBytes(text.makeValid().getBytes());
    }
  }

  /** This test is faster than Spark's validation of UTF-8, and lets most strings skip it. */
  private static boolean isAscii(byte[] bytes, int start, int length) {
    int bits = 0;
    for (int at = start; at < start + length; at++) {
      bits |= bytes[at];
    }
    return bits >= 0;
  }

  private static Appender appender(HiveType type, ValueText text) {
    if (type == Primitive.FLOAT) {
      // Widening the bits would show 0.1 as 0.10000000149011612.
      return (row, ordinal, values) ->
          values.appendDouble(Double.parseDouble(Float.toString(row.getFloat(ordinal))));
    }
    if (type == Primitive.STRING || type instanceof HiveType.VarcharOf) {
      return (row, ordinal, values) -> appendString(row.getUTF8String(ordinal), values);
    }
    DataType sparkType = SparkTypes.toSpark(type);
    return switch (Encoding.of(type)) {
      case BOOLEAN -> (row, ordinal, values) -> values.appendBoolean(row.getBoolean(ordinal));
      case BYTE -> (row, ordinal, values) -> values.appendLong(row.getByte(ordinal));
      case SHORT -> (row, ordinal, values) -> values.appendLong(row.getShort(ordinal));
      case INT -> (row, ordinal, values) -> values.appendLong(row.getInt(ordinal));
      case LONG -> (row, ordinal, values) -> values.appendLong(row.getLong(ordinal));
      case DOUBLE -> (row, ordinal, values) -> values.appendDouble(row.getDouble(ordinal));
      case BINARY -> (row, ordinal, values) -> values.appendBytes(row.getBinary(ordinal));
      case TEXT ->
          (row, ordinal, values) -> values.appendText(text.of(row.get(ordinal, sparkType), type));
    };
  }
}
