package dev.skep.exec.spark.plan;

import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** Hands its rows to an operator that keeps some of them on the heap, and accounts for those. */
public final class HeldRowsExec extends OneChildExec {
  private static final long serialVersionUID = 1;

  private final Holder holder;

  /** The operator above, which says how its rows are charged. */
  public sealed interface Holder
      extends Function1<Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {}

  /** An operator that keeps at most so many rows, and that a plan which spills does without. */
  record Replaceable(String operator, int rows, long ceiling) implements Holder {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> input) {
      TaskMemory memory = new TaskMemory(operator);
      LargestSizes kept = new LargestSizes(rows);
      return input.map(
          row -> {
            memory.holdOrSpill(kept.add(heapBytes(row)), ceiling);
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

  /** Which rows an operator keeps is not known, so it is taken to keep the largest. */
  private static final class LargestSizes {
    private final Queue<Long> sizes = new PriorityQueue<>();
    private final int count;
    private long smallest;
    private long sum;

    LargestSizes(int count) {
      this.count = count;
    }

    /** Returns the sum of the largest sizes so far. */
    long add(long size) {
      if (size > smallest) {
        sizes.add(size);
        sum += size - (sizes.size() > count ? sizes.remove() : 0);
        smallest = sizes.size() < count ? 0 : Objects.requireNonNullElse(sizes.peek(), 0L);
      }
      return sum;
    }
  }

  public HeldRowsExec(Holder holder, SparkPlan child) {
    super(child);
    this.holder = holder;
  }

  private static long heapBytes(InternalRow row) {
    return (long) ((UnsafeRow) row).getSizeInBytes() + OperatorMemory.ROW_OVERHEAD;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute().mapPartitionsInternal(holder, true, Scala.classTag());
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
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
