package dev.skep.warehouse.format.orc;

import dev.skep.warehouse.format.record.Blocks;
import dev.skep.warehouse.format.record.Records;
import java.io.IOException;
import java.util.function.Function;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;

/** Steps through the batches of an ORC file, and copies them column by column. */
final class OrcRecords implements Records {
  /** Copies one value of a batch's column. */
  interface Appender {
    void append(int row, WritableColumnVector vector);
  }

  private final Reader reader;
  private final Reader.Options options;
  private final Function<VectorizedRowBatch, Appender[]> appendersOf;
  private final Blocks stripes = new Blocks();
  private RecordReader rows;
  private VectorizedRowBatch batch;
  private Appender[] appenders;
  private long firstRowOfBatch;
  private int next;

  OrcRecords(
      Reader reader, Reader.Options options, Function<VectorizedRowBatch, Appender[]> appendersOf)
      throws IOException {
    this.reader = reader;
    this.options = options;
    this.appendersOf = appendersOf;
    for (StripeInformation stripe : reader.getStripes()) {
      stripes.add(stripe.getOffset(), stripe.getNumberOfRows());
    }
    OrcSizes sizes = OrcSizes.of(reader, options);
    sizes.admit();
    batch = ShortDecimals.batch(reader, options, sizes.batchRows());
    appenders = appendersOf.apply(batch);
    rows = reader.rows(options);
  }

  @Override
  public boolean appendNext(WritableColumnVector[] vectors) throws IOException {
    return appendSome(vectors, 1) == 1;
  }

  @Override
  public int appendSome(WritableColumnVector[] vectors, int most) throws IOException {
    if (next == batch.size && !nextBatch()) {
      return 0;
    }
    int count = Math.min(most, batch.size - next);
    for (int column = 0; column < appenders.length; column++) {
      Appender appender = appenders[column];
      WritableColumnVector vector = vectors[column];
      for (int row = next; row < next + count; row++) {
        appender.append(row, vector);
      }
    }
    next += count;
    return count;
  }

  private boolean nextBatch() throws IOException {
    firstRowOfBatch = rows.getRowNumber();
    next = 0;
    try {
      return rows.nextBatch(batch);
    } catch (ArrayIndexOutOfBoundsException e) {
      // Some writers store more decimal places than the type has, which a long cannot show.
      if (!ShortDecimals.areIn(batch)) {
        throw e;
      }
      rows.close();
      rows = reader.rows(options);
      rows.seekToRow(firstRowOfBatch);
      batch = options.getSchema().createRowBatch(batch.getMaxSize());
      appenders = appendersOf.apply(batch);
      return rows.nextBatch(batch);
    }
  }

  @Override
  public long blockOffset() {
    return stripes.blockOffset(firstRowOfBatch + next - 1);
  }

  @Override
  public long rowOffset() {
    return stripes.rowOffset(firstRowOfBatch + next - 1);
  }

  @Override
  public void close() throws IOException {
    try (reader) {
      rows.close();
    }
  }
}
