package dev.skep.warehouse.format.container;

import static java.util.Objects.requireNonNull;

import dev.skep.warehouse.format.record.AccountedLine;
import dev.skep.warehouse.format.record.LargeRows;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalDouble;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** The values that a Hadoop input format reads from some splits. Hive ignores the keys. */
final class InputFormatSource<K, V> implements RecordSource {
  private final InputFormat<K, V> format;
  private final Iterator<InputSplit> splits;
  private final JobConf job;
  private final Bytes bytes = new Bytes();

  private @Nullable Open<K, V> current;
  private long blockOffset = -1;
  private long rowOffset;

  private record Open<K, V>(RecordReader<K, V> reader, K key, V value) {}

  InputFormatSource(InputFormat<K, V> format, List<InputSplit> splits, JobConf job) {
    this.format = format;
    this.splits = splits.iterator();
    this.job = job;
  }

  @Override
  public boolean next() throws IOException {
    while (current != null || splits.hasNext()) {
      if (current == null) {
        RecordReader<K, V> reader = format.getRecordReader(splits.next(), job, Reporter.NULL);
        current = new Open<>(reader, reader.createKey(), valueFor(reader));
      }
      long before = current.reader.getPos();
      if (current.reader.next(current.key, current.value)) {
        // A format that reads a block at a time does not move within the block.
        boolean sameBlock = blockOffset >= 0 && current.reader.getPos() == before;
        blockOffset = sameBlock ? blockOffset : before;
        rowOffset = sameBlock ? rowOffset + 1 : 0;
        if (current.value instanceof BinaryComparable record) {
          LargeRows.admit(record.getLength());
        }
        return true;
      }
      close();
    }
    return false;
  }

  @SuppressWarnings("unchecked") // The values of a line reader are texts.
  private V valueFor(RecordReader<K, V> reader) {
    return reader instanceof LineRecordReader ? (V) new AccountedLine() : reader.createValue();
  }

  @Override
  public Bytes bytes() throws IOException {
    if (writable() instanceof BinaryComparable text) {
      return bytes.set(text.getBytes(), 0, text.getLength());
    }
    throw new IOException(
        "its records are of class "
            + writable().getClass().getName()
            + ", but the table's SerDe reads text");
  }

  @Override
  public Writable writable() {
    return (Writable) requireNonNull(current).value;
  }

  @Override
  public long blockOffset() {
    return blockOffset;
  }

  @Override
  public OptionalDouble progress() throws IOException {
    return OptionalDouble.of(current == null ? 1 : current.reader.getProgress());
  }

  @Override
  public long rowOffset() {
    return rowOffset;
  }

  @Override
  public void close() throws IOException {
    Open<K, V> open = current;
    current = null;
    if (open != null) {
      open.reader.close();
    }
  }
}
