package dev.skep.exec.mr.task;

import dev.skep.compiler.engine.Concatenation;
import dev.skep.compiler.engine.ReaderStage;
import dev.skep.compiler.scan.ScanColumns;
import dev.skep.exec.mr.operator.Rows;
import dev.skep.exec.mr.operator.Task;
import dev.skep.warehouse.format.read.RowReader;
import dev.skep.warehouse.format.read.SplitReader;
import dev.skep.warehouse.table.DataFile;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;

/** Some of a map task's input. */
public sealed interface SourceSplit extends Serializable {
  /** How much of its files it covers. */
  default long bytes() {
    return 0;
  }

  /** A source split whose rows need only be read. */
  sealed interface Stored extends SourceSplit {
    RowReader open(Configuration conf);
  }

  /** The source splits of both sides of a bucket join that belong to one group. */
  record OfBuckets(int group, List<SourceSplit> streamed, List<SourceSplit> held)
      implements SourceSplit {
    @Override
    public long bytes() {
      return Stream.concat(streamed.stream(), held.stream()).mapToLong(SourceSplit::bytes).sum();
    }
  }

  /** A range of a file. */
  sealed interface InFile extends Stored {
    Range range();

    @Override
    default long bytes() {
      return range().length();
    }

    boolean isSplittable(Configuration conf);

    InFile narrowed(Range part);
  }

  /** Bytes of a file. */
  record Range(DataFile file, long start, long length) implements Serializable {
    public static Range whole(DataFile file) {
      return new Range(file, 0, file.length());
    }
  }

  /** The stored columns that a scan needs, followed by the values of the file's partition. */
  record OfTable(
      SplitReader reader, ScanColumns.Request request, InternalRow partition, Range range)
      implements InFile {
    @Override
    public RowReader open(Configuration conf) {
      RowReader stored =
          reader.open(
              range.file(),
              range.start(),
              range.length(),
              request.required(),
              request.hints(),
              conf);
      if (partition.numFields() == 0) {
        return stored;
      }
      JoinedRow joined = new JoinedRow().withRight(partition);
      return ReaderStage.mapping(stored, joined::withLeft);
    }

    @Override
    public boolean isSplittable(Configuration conf) {
      return reader.isSplittable(range.file().path(), conf);
    }

    @Override
    public InFile narrowed(Range part) {
      return new OfTable(reader, request, partition, part);
    }
  }

  /** Rows that an earlier stage wrote. */
  record OfStage(int width, Range range) implements InFile {
    @Override
    public RowReader open(Configuration conf) {
      return RowFiles.open(range, width, conf);
    }

    @Override
    public boolean isSplittable(Configuration conf) {
      return true;
    }

    @Override
    public InFile narrowed(Range part) {
      return new OfStage(width, part);
    }
  }

  /** Rows from the statement's text. */
  record Constant(List<InternalRow> rows) implements Stored {
    @Override
    public RowReader open(Configuration conf) {
      return ReaderStage.of(rows);
    }
  }

  /** The rows of several stored splits, with one open at a time. The task closes the last. */
  static Rows read(Iterator<SourceSplit> splits, Task task) {
    RowReader rows =
        new Concatenation<>(
            splits,
            split ->
                split instanceof OfTable table
                    ? task.reads().rows(() -> table.open(task.conf()))
                    : ((Stored) split).open(task.conf()));
    task.onClose(rows::close);
    return () -> {
      task.tick();
      return rows.next();
    };
  }
}
