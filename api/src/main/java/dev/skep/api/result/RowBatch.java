package dev.skep.api.result;

import dev.skep.api.type.Column;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some consecutive rows of a result: one or more columns of equal length. */
public record RowBatch(List<ColumnValues> columns) {
  public RowBatch {
    columns = List.copyOf(columns);
  }

  /** A batch to append to. */
  public static RowBatch empty(List<Column> schema) {
    return new RowBatch(
        schema.stream().map(column -> new ColumnValues(Encoding.of(column.type()))).toList());
  }

  /** A batch of boxed rows, for small results such as those of SHOW and the metadata calls. */
  public static RowBatch of(List<Column> schema, List<? extends List<?>> rows) {
    RowBatch batch = empty(schema);
    for (List<?> row : rows) {
      for (int index = 0; index < schema.size(); index++) {
        appendBoxed(batch.columns.get(index), row.get(index));
      }
    }
    return batch;
  }

  private static void appendBoxed(ColumnValues column, @Nullable Object value) {
    if (value == null) {
      column.appendNull();
      return;
    }
    switch (column.encoding()) {
      case BOOLEAN -> column.appendBoolean((Boolean) value);
      case BYTE, SHORT, INT, LONG -> column.appendLong(((Number) value).longValue());
      case DOUBLE -> column.appendDouble(((Number) value).doubleValue());
      case TEXT -> column.appendText(value.toString());
      case BINARY -> column.appendBytes((byte[]) value);
    }
  }

  public int rowCount() {
    return columns.get(0).size();
  }

  public long sizeInBytes() {
    long total = 0;
    for (ColumnValues column : columns) {
      total += column.sizeInBytes();
    }
    return total;
  }

  /** Appends rows {@code from} (inclusive) to {@code to} of a batch with the same columns. */
  public void appendRows(RowBatch source, int from, int to) {
    for (int index = 0; index < columns.size(); index++) {
      columns.get(index).appendRange(source.columns.get(index), from, to);
    }
  }

  /**
   * Writes the length of {@link #encode}'s bytes, and then those bytes. The form is for scratch
   * files and workers, and may change.
   */
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(encodedSize());
    writeColumns(out);
  }

  /** Reads what {@link #writeTo} wrote after the length, which the caller has read. */
  public static RowBatch readFrom(DataInput in, long encodedSize) throws IOException {
    List<ColumnValues> columns = new ArrayList<>();
    for (int remaining = in.readInt(); remaining > 0; remaining--) {
      columns.add(ColumnValues.readFrom(in, encodedSize));
    }
    return new RowBatch(columns);
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(encodedSize()));
    try {
      writeColumns(new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Decodes a batch. The bytes may come from a worker, so the sizes in them are checked. */
  public static RowBatch decode(byte[] encoded) throws IOException {
    return readFrom(new DataInputStream(new ByteArrayInputStream(encoded)), encoded.length);
  }

  private long encodedSize() {
    return Integer.BYTES + columns.stream().mapToLong(ColumnValues::encodedSize).sum();
  }

  private void writeColumns(DataOutput out) throws IOException {
    out.writeInt(columns.size());
    for (ColumnValues column : columns) {
      column.writeTo(out);
    }
  }
}
