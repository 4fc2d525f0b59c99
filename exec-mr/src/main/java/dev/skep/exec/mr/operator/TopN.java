package dev.skep.exec.mr.operator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Before a shuffle, drops rows that cannot be among the first of their partition: for ORDER BY with
 * LIMIT, and for a filter on a rank. It may pass on too many, and does when memory runs short. Its
 * input must come from {@link ProjectOperator}.
 */
public record TopN(List<Expression> partition, List<SortOrder> order, int limit, Counting counting)
    implements Operator {
  private static final int ENTRY_OVERHEAD = 192;

  /** What the limit counts. */
  public enum Counting {
    ROWS,
    /** Rows that tie count once, which keeps enough for both RANK and DENSE_RANK. */
    KEYS
  }

  @Override
  public Rows open(Rows input, Task task) {
    UnsafeProjection partitionOf = task.projection(partition);
    KeyEncoder encoder = new KeyEncoder(order, task);
    KeyBytes key = new KeyBytes();
    SpillableMemory memory = task.spillableMemory("ORDER BY with LIMIT");
    return Rows.concatenated(
        () -> {
          Map<UnsafeRow, PartitionTop> tops = new HashMap<>();
          memory.clear();
          InternalRow row;
          while (!memory.isFull() && (row = input.next()) != null) {
            UnsafeRow name = partitionOf.apply(row);
            PartitionTop top = tops.get(name);
            if (top == null) {
              top = new PartitionTop(limit, counting);
              tops.put(name.copy(), top);
              memory.add((long) name.getSizeInBytes() + ENTRY_OVERHEAD);
            }
            key.clear();
            encoder.append(row, key);
            memory.add(top.offer(key, (UnsafeRow) row));
          }
          return tops.isEmpty()
              ? null
              : Rows.of(tops.values().stream().flatMap(PartitionTop::rows).iterator());
        });
  }

  /** The first rows of one partition so far. Of rows that tie, the earlier wins. */
  private static final class PartitionTop {
    private final TreeMap<byte[], List<UnsafeRow>> places = new TreeMap<>(Arrays::compareUnsigned);
    private final int limit;
    private final Counting counting;
    private int rowCount;

    PartitionTop(int limit, Counting counting) {
      this.limit = limit;
      this.counting = counting;
    }

    /** Returns by how many bytes the partition's list grew. */
    long offer(KeyBytes key, UnsafeRow row) {
      if (count() >= limit && !beatsLast(key)) {
        return 0;
      }
      byte[] place = Arrays.copyOf(key.array(), key.length());
      places.computeIfAbsent(place, absent -> new ArrayList<>(1)).add(row.copy());
      rowCount++;
      long growth = weight(place, row);
      while (count() > limit) {
        Map.Entry<byte[], List<UnsafeRow>> last = places.lastEntry();
        List<UnsafeRow> tied = last.getValue();
        growth -= weight(last.getKey(), tied.remove(tied.size() - 1));
        rowCount--;
        if (tied.isEmpty()) {
          places.pollLastEntry();
        }
      }
      return growth;
    }

    private int count() {
      return counting == Counting.ROWS ? rowCount : places.size();
    }

    private boolean beatsLast(KeyBytes key) {
      if (places.isEmpty()) {
        return false;
      }
      byte[] last = places.lastKey();
      int comparison = Arrays.compareUnsigned(key.array(), 0, key.length(), last, 0, last.length);
      return comparison < 0 || (comparison == 0 && counting == Counting.KEYS);
    }

    private static long weight(byte[] key, UnsafeRow row) {
      return (long) key.length + row.getSizeInBytes() + ENTRY_OVERHEAD;
    }

    Stream<UnsafeRow> rows() {
      return places.values().stream().flatMap(List::stream);
    }
  }
}
