package dev.skep.warehouse.format.container;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** What a SerDe does: turns records into rows and rows into records. */
public interface RowFormat extends Serializable {
  /** A parser of the columns at the given positions, for one split. */
  Parser parser(int[] columns, Configuration conf) throws IOException;

  /** A printer for one task. */
  Printer printer(Configuration conf) throws IOException;

  /** Decodes records. */
  interface Parser {
    /** Appends one value of the source's current record to each vector. */
    void parse(RecordSource source, WritableColumnVector[] vectors) throws IOException;
  }

  /** Encodes rows. */
  interface Printer {
    /** The record, which lasts until the next call. */
    Writable print(InternalRow row) throws IOException;

    default Class<? extends Writable> recordClass() {
      return Text.class;
    }
  }
}
