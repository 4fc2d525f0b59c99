package dev.skep.warehouse.format.record;

import java.io.Closeable;
import java.io.IOException;
import org.apache.spark.sql.catalyst.InternalRow;

/** An open file. */
public interface RecordWriter extends Closeable {
  /** Writes the layout's columns, which come first in the row. It keeps no part of the row. */
  void write(InternalRow row) throws IOException;

  /** About how much heap the rows take that are not in the file yet, if that can be much. */
  default long bufferedBytes() {
    return 0;
  }
}
