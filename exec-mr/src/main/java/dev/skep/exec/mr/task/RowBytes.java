package dev.skep.exec.mr.task;

import org.apache.hadoop.io.BytesWritable;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** An {@link UnsafeRow} as Hadoop writes and reads it. */
public final class RowBytes extends BytesWritable {
  RowBytes holding(UnsafeRow row) {
    setSize(row.getSizeInBytes());
    row.writeToMemory(getBytes(), Platform.BYTE_ARRAY_OFFSET);
    return this;
  }

  UnsafeRow as(UnsafeRow row) {
    row.pointTo(getBytes(), getLength());
    return row;
  }
}
