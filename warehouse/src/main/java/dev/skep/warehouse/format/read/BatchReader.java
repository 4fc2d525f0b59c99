package dev.skep.warehouse.format.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.error.SkepException;
import dev.skep.warehouse.format.interop.TimeTypes;
import dev.skep.warehouse.format.record.LargeRows;
import dev.skep.warehouse.format.record.Records;
import dev.skep.warehouse.format.record.Split;
import dev.skep.warehouse.format.record.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;

/** Fills column vectors from one split. Every failure names the file. */
final class BatchReader implements ColumnBatches {
  private static final int FIRST_CAPACITY = 256;
  private static final int MAX_ROWS = 4096;

  private static final int ROWS_BETWEEN_WEIGHINGS = 64;

  private final Split split;
  private final byte[] fileName;
  private final List<Source> sources;
  private final WritableColumnVector[] vectors;
  private final List<ColumnVector> columns;
  private final WritableColumnVector[] decoded;
  private final int[] computed;
  private final Records records;
  private boolean exhausted;
  private boolean closed;

  /** Where the values of a column come from. */
  sealed interface Source {}

  enum Stored implements Source {
    DECODED,
    MISSING
  }

  record Virtual(VirtualColumn column) implements Source {}

  interface Opener {
    Records open() throws IOException;
  }

  /**
   * Opens a split.
   *
   * @param schema the columns that are filled, each from its source
   * @param required the columns that are returned, which may be parts of those
   */
  BatchReader(
      Split split, StructType schema, StructType required, List<Source> sources, Opener opener) {
    this.split = split;
    this.fileName = split.path().toString().getBytes(UTF_8);
    this.sources = sources;
    this.vectors = OnHeapColumnVector.allocateColumns(FIRST_CAPACITY, schema);
    this.columns = Arrays.stream(required.fields()).map(field -> vectorOf(field, schema)).toList();
    this.decoded =
        IntStream.range(0, vectors.length)
            .filter(column -> sources.get(column) == Stored.DECODED)
            .mapToObj(column -> vectors[column])
            .toArray(WritableColumnVector[]::new);
    this.computed =
        IntStream.range(0, vectors.length)
            .filter(column -> sources.get(column) != Stored.DECODED)
            .toArray();
    try {
      this.records = opener.open();
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
  }

  private ColumnVector vectorOf(StructField field, StructType schema) {
    Optional<String> time = TimeTypes.timeColumn(field.name());
    WritableColumnVector whole = vectors[schema.fieldIndex(time.orElse(field.name()))];
    if (time.isPresent()) {
      return whole.getChild(1);
    }
    return TimeTypes.isMicros(field.dataType()) ? whole.getChild(0) : whole;
  }

  WritableColumnVector[] vectors() {
    return vectors;
  }

  @Override
  public List<ColumnVector> columns() {
    return columns;
  }

  @Override
  public int read() {
    for (WritableColumnVector vector : vectors) {
      vector.reset();
    }
    int rows = 0;
    try {
      while (!exhausted && !isFull(rows)) {
        // The first steps read few rows, in case the rows are huge.
        rows +=
            append(Math.max(1, Math.min(Math.min(rows, MAX_ROWS - rows), ROWS_BETWEEN_WEIGHINGS)));
      }
    } catch (IOException | RuntimeException e) {
      throw failure(e);
    }
    return rows;
  }

  /** About where in the file the last row was. */
  long offset() {
    try {
      return records.position();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  boolean isExhausted() {
    return exhausted;
  }

  /**
   * Returns how many rows it appended, which is fewer than wanted at the end, or if they took much
   * of the file.
   */
  private int append(int wanted) throws IOException {
    int rows = 0;
    long start = 0;
    while (rows < wanted) {
      int count = records.appendSome(decoded, computed.length == 0 ? wanted - rows : 1);
      if (count == 0) {
        exhausted = true;
        break;
      }
      appendComputed();
      long offset = records.blockOffset();
      start = rows == 0 ? offset : start;
      rows += count;
      if (offset - start > LargeRows.BATCH_BYTES) {
        break;
      }
    }
    return rows;
  }

  private boolean isFull(int rows) {
    long bytes = 0;
    for (WritableColumnVector vector : decoded) {
      bytes += Vectors.size(vector);
    }
    LargeRows.admit(bytes);
    return rows == MAX_ROWS || bytes > LargeRows.BATCH_BYTES;
  }

  private void appendComputed() {
    for (int column : computed) {
      if (sources.get(column) instanceof Virtual virtual) {
        switch (virtual.column()) {
          case INPUT_FILE_NAME -> Vectors.appendBytes(vectors[column], fileName);
          case BLOCK_OFFSET -> vectors[column].appendLong(records.blockOffset());
          case ROW_OFFSET -> vectors[column].appendLong(records.rowOffset());
        }
      } else {
        Vectors.appendNull(vectors[column]);
      }
    }
  }

  private SkepException failure(Exception cause) {
    return SkepException.couldNot("read " + split.path(), cause);
  }

  @Override
  public void close() {
    exhausted = true;
    if (!closed) {
      closed = true;
      try {
        records.close();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }
}
