package dev.skep.exec.spark.plan;

import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Function1;
import scala.collection.Iterator;

/** Hands its rows to an operator that keeps some of them on the heap, and accounts for those. */
public final class HeldRowsExec extends PassThroughExec {
  private static final long serialVersionUID = 1;

  private final Holder holder;

  /** The operator above, which says how its rows are charged. */
  public interface Holder
      extends Function1<Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {}

  /**
   * An operator that keeps at most so many rows, and that a plan which spills does without. It
   * merges the rows of all its tasks in the end, so each is charged as if the others had its rows.
   */
  record Replaceable(String operator, int rows, long ceiling) implements Holder {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> input) {
      TaskMemory memory = new TaskMemory(operator);
      LargestSizes kept = new LargestSizes(rows);
      int tasks = TaskContext.get().numPartitions();
      return input.map(
          row -> {
            if (kept.add(heapBytes(row))) {
              memory.holdOrSpill(kept.sumOf(tasks), ceiling);
            }
            return row;
          });
    }
  }

  /** The table of a hash join, in one array that grows by doubling. */
  record HashTable() implements Holder {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> input) {
      TaskMemory memory = new TaskMemory("a hash join");
      long[] bytes = {0};
      return input.map(
          row -> {
            bytes[0] += heapBytes(row) + ((UnsafeRow) row).getSizeInBytes();
            memory.hold(bytes[0]);
            return row;
          });
    }
  }

  /** Whichever operators come next, and copy the row that holds an aggregate's collection. */
  record Copies(String aggregate) implements Holder {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> input) {
      TaskMemory memory = new TaskMemory(aggregate);
      return input.map(
          row -> {
            memory.hold(3 * heapBytes(row));
            return row;
          });
    }
  }

  /** Which rows an operator keeps is not known, so it is taken to keep the largest. */
  private static final class LargestSizes {
    private final Queue<Long> sizes = new PriorityQueue<>();
    private final int count;
    private long smallest;
    private long sum;

    LargestSizes(int count) {
      this.count = count;
    }

    /** Returns whether the size is among the largest so far. */
    boolean add(long size) {
      if (size <= smallest) {
        return false;
      }
      sizes.add(size);
      sum += size - (sizes.size() > count ? sizes.remove() : 0);
      smallest = sizes.size() < count ? 0 : Objects.requireNonNullElse(sizes.peek(), 0L);
      return true;
    }

    /** The sum of the largest sizes, if each size had come so many times. */
    long sumOf(int copies) {
      return (long) (sum * Math.min(copies, count / (double) Math.max(1, sizes.size())));
    }
  }

  public HeldRowsExec(Holder holder, SparkPlan child) {
    super(child);
    this.holder = holder;
  }

  static long heapBytes(InternalRow row) {
    return (long) ((UnsafeRow) row).getSizeInBytes() + OperatorMemory.ROW_OVERHEAD;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute().mapPartitionsInternal(holder, true, Scala.classTag());
  }

  @Override
  SparkPlan withChild(SparkPlan other) {
    return new HeldRowsExec(holder, other);
  }

  @Override
  List<Object> fields() {
    return List.of(holder, child);
  }
}
