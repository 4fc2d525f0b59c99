package dev.skep.exec.mr.operator;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.util.SizeEstimator;

/** Aggregates before a shuffle. When memory is full it passes on what it has and starts afresh. */
public record HashAggregate(AggregatePhase phase) implements Operator {
  private static final int ENTRY_OVERHEAD = 48 + 2 * RowBuffer.ROW_OVERHEAD;
  private static final int FIRST_WEIGHING = 16;

  @Override
  public Rows open(Rows input, Task task) {
    Accumulator accumulator = new Accumulator(phase, task);
    SpillableMemory memory = task.spillableMemory("GROUP BY");
    // A reducer must hold each group whole. If it shares this heap, flushing a lone group frees
    // nothing, and one that is too large would fill the disk before it failed.
    int fewestFlushed = task.isInContainer() ? 1 : 2;
    return Rows.concatenated(
        () -> {
          Iterator<Map.Entry<UnsafeRow, InternalRow>> groups =
              fill(input, accumulator, memory, fewestFlushed).entrySet().iterator();
          if (!groups.hasNext()) {
            return null;
          }
          return () -> {
            if (!groups.hasNext()) {
              return null;
            }
            Map.Entry<UnsafeRow, InternalRow> group = groups.next();
            UnsafeRow row = accumulator.finish(group.getKey(), group.getValue());
            // So that this table's memory is free when the next one fills.
            groups.remove();
            return row;
          };
        });
  }

  private static Map<UnsafeRow, InternalRow> fill(
      Rows input, Accumulator accumulator, SpillableMemory memory, int fewestFlushed) {
    Map<UnsafeRow, InternalRow> groups = new HashMap<>();
    UnsafeProjection keyOf = accumulator.keyOf();
    memory.clear();
    long rows = 0;
    long nextWeighing = accumulator.buffersGrow() ? FIRST_WEIGHING : Long.MAX_VALUE;
    InternalRow row;
    while ((!memory.isFull() || groups.size() < fewestFlushed) && (row = input.next()) != null) {
      UnsafeRow key = keyOf.apply(row);
      InternalRow buffer = groups.get(key);
      if (buffer == null) {
        buffer = accumulator.newBuffer();
        groups.put(key.copy(), buffer);
        memory.add(
            (long) key.getSizeInBytes()
                + ENTRY_OVERHEAD
                + (buffer instanceof UnsafeRow fixed ? fixed.getSizeInBytes() : 0));
      }
      accumulator.add(buffer, row);
      // Weighing objects is slow, so it is done each time that the input has grown by half.
      if (++rows == nextWeighing) {
        memory.resize(SizeEstimator.estimate(groups));
        nextWeighing += nextWeighing / 2;
      }
    }
    return groups;
  }
}
