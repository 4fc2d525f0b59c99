package dev.skep.exec.mr.operator;

import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** A join's shuffled rows, one key at a time: every side but the streamed one is buffered. */
final class KeyGroups {
  private final ShuffledRecords records;
  private final Task task;
  private final UnsafeRow[] rows;
  private final List<RowBuffer> buffers;
  private boolean inGroup;

  KeyGroups(ShuffledRecords records, List<Integer> widths, Task task) {
    this.records = records;
    this.task = task;
    this.rows = widths.stream().map(UnsafeRow::new).toArray(UnsafeRow[]::new);
    this.buffers = widths.stream().skip(1).map(width -> new RowBuffer(task)).toList();
  }

  /** Moves to the next key, once the streamed rows of this one have been read. */
  boolean advance() {
    buffers.forEach(RowBuffer::clear);
    inGroup = records.hasNext();
    if (inGroup) {
      records.markKey();
      while (hasMore() && records.side() != ShuffledRecords.STREAMED) {
        held(records.side()).add(take());
        task.count(Statistic.JOIN_ROWS_BUFFERED);
      }
    }
    return inGroup;
  }

  RowBuffer held(int side) {
    return buffers.get(side - 1);
  }

  /** The next streamed row with this key. */
  @Nullable InternalRow nextStreamed() {
    return hasMore() ? take() : null;
  }

  private boolean hasMore() {
    return inGroup && records.hasNext() && records.hasMarkedKey();
  }

  private UnsafeRow take() {
    UnsafeRow row = rows[records.side()];
    records.take(row);
    return row;
  }
}
