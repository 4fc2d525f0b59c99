package dev.skep.exec.spark.plan;

import dev.skep.api.memory.Reservation;
import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Function1;
import scala.Tuple2;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;

/**
 * The small side of a map join. It fails before its rows fill the heap: in each task that makes
 * them, and again where they are put together.
 */
public final class BroadcastSideExec extends OneChildExec {
  private static final long serialVersionUID = 1;

  /** About what a hash table adds to a row. */
  private static final int ROW_OVERHEAD = 24;

  private final SizeLimit sizeLimit;

  /** How many bytes the rows of some tables may take. */
  public record SizeLimit(String tables, long bytes, BroadcastMemory memory)
      implements Function1<Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {
    @Override
    public Iterator<InternalRow> apply(Iterator<InternalRow> rows) {
      return new AbstractIterator<>() {
        private long used;

        @Override
        public boolean hasNext() {
          return rows.hasNext();
        }

        @Override
        public InternalRow next() {
          InternalRow row = rows.next();
          used += ((UnsafeRow) row).getSizeInBytes() + ROW_OVERHEAD;
          require(used);
          return row;
        }
      };
    }

    private void require(long needed) {
      if (needed > bytes) {
        throw new Overflow(this);
      }
    }
  }

  /** The rows took more than they were allowed. */
  public static final class Overflow extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final SizeLimit sizeLimit;

    Overflow(SizeLimit sizeLimit) {
      super("The rows of " + sizeLimit.tables() + " are too large for a map join");
      this.sizeLimit = sizeLimit;
    }

    public SizeLimit sizeLimit() {
      return sizeLimit;
    }
  }

  public BroadcastSideExec(SizeLimit sizeLimit, SparkPlan child) {
    super(child);
    this.sizeLimit = sizeLimit;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute().mapPartitions(sizeLimit, true, Scala.classTag());
  }

  /** The rows arrive compressed, and the table is sized by their number before any is read. */
  @Override
  public Tuple2<Object, Iterator<InternalRow>> executeCollectIterator() {
    Tuple2<Object, Iterator<InternalRow>> collected = super.executeCollectIterator();
    sizeLimit.require((Long) collected._1() * ROW_OVERHEAD);
    Reservation table = sizeLimit.memory().reserve();
    reserve(table, (Long) collected._1() * ROW_OVERHEAD);
    return new Tuple2<>(
        collected._1(),
        sizeLimit
            .apply(collected._2())
            .map(
                row -> {
                  reserve(table, ((UnsafeRow) row).getSizeInBytes());
                  return row;
                }));
  }

  /** Spark holds both the table and the blocks in which it would send the table. */
  private void reserve(Reservation table, long bytes) {
    if (!table.tryGrowPastMinimum(2 * bytes)) {
      throw new Overflow(sizeLimit);
    }
  }

  @Override
  SparkPlan withChild(SparkPlan other) {
    return new BroadcastSideExec(sizeLimit, other);
  }

  @Override
  List<Object> fields() {
    return List.of(sizeLimit, child);
  }
}
