package dev.skep.exec.spark.plan;

import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.OffsetWindowFunction;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecialFrameBoundary;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.types.Decimal;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;

/**
 * A window frame with two moving ends. Spark keeps a copy of each of its rows on the heap, so this
 * follows the frame through the sorted input, and charges for its largest extent.
 *
 * @param keys rows that differ in these are never in one frame
 * @param order the value that a RANGE is measured in; null if rows are counted
 * @param width the greatest distance between two rows of one frame
 */
record SlidingFrame(List<Expression> keys, @Nullable Expression order, double width)
    implements HeldRowsExec.Holder {
  /** A frame of fewer rows is no larger than a batch. */
  private static final int FEW_ROWS = 16;

  private record Entry(double position, long bytes) {}

  static List<SlidingFrame> allOf(WindowExec window) {
    return Scala.list(window.expressions()).stream()
        .flatMap(SlidingFrame::framesIn)
        .distinct()
        .flatMap(frame -> of(frame, window).stream())
        .toList();
  }

  private static Stream<SpecifiedWindowFrame> framesIn(Expression expression) {
    if (expression instanceof WindowExpression call) {
      return !(call.windowFunction() instanceof OffsetWindowFunction)
              && call.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame
          ? Stream.of(frame)
          : Stream.empty();
    }
    return Scala.<Expression>list(expression.children()).stream().flatMap(SlidingFrame::framesIn);
  }

  private static Optional<SlidingFrame> of(SpecifiedWindowFrame frame, WindowExec window) {
    double width = Math.abs(offset(frame.upper()) - offset(frame.lower()));
    boolean countsRows = frame.frameType().equals(RowFrame$.MODULE$);
    if (Double.isNaN(width) || (countsRows && width < FEW_ROWS)) {
      return Optional.empty();
    }
    List<Expression> partition = bound(Scala.list(window.partitionSpec()).stream(), window);
    List<Expression> order =
        bound(Scala.list(window.orderSpec()).stream().map(SortOrder::child), window);
    if (countsRows) {
      return Optional.of(new SlidingFrame(partition, null, width));
    } else if (width > 0) {
      return Optional.of(new SlidingFrame(partition, order.get(0), width));
    }
    List<Expression> peers = Stream.concat(partition.stream(), order.stream()).toList();
    return Optional.of(new SlidingFrame(peers, null, Double.POSITIVE_INFINITY));
  }

  private static List<Expression> bound(Stream<Expression> values, WindowExec window) {
    var input = package$.MODULE$.AttributeSeq(window.child().output());
    return values.map(value -> BindReferences.bindReference(value, input, false)).toList();
  }

  /** NaN for an end that does not move, or whose distance is no number. */
  private static double offset(Expression end) {
    if (end.equals(CurrentRow$.MODULE$)) {
      return 0;
    }
    return end.foldable() && !(end instanceof SpecialFrameBoundary)
        ? number(end.eval(InternalRow.empty()))
        : Double.NaN;
  }

  private static double number(@Nullable Object value) {
    return value instanceof Number number
        ? number.doubleValue()
        : value instanceof Decimal decimal ? decimal.toDouble() : Double.NaN;
  }

  @Override
  public Iterator<InternalRow> apply(Iterator<InternalRow> input) {
    return input.map(new Extent()::add);
  }

  private final class Extent {
    private final TaskMemory memory = new TaskMemory("the rows of a window frame");
    private final UnsafeProjection toKey = UnsafeProjection.create(Scala.seq(keys));
    private final Deque<Entry> rows = new ArrayDeque<>();
    private @Nullable UnsafeRow lastKey;
    private long count;
    private long bytes;

    InternalRow add(InternalRow row) {
      UnsafeRow key = toKey.apply(row);
      if (!key.equals(lastKey)) {
        lastKey = key.copy();
        rows.clear();
        bytes = 0;
      }
      double position = order == null ? count++ : number(order.eval(row));
      while (!rows.isEmpty() && areApart(rows.getFirst().position(), position)) {
        bytes -= rows.removeFirst().bytes();
      }
      rows.addLast(new Entry(position, HeldRowsExec.heapBytes(row)));
      bytes += rows.getLast().bytes();
      memory.hold(bytes);
      return row;
    }

    /** NULLs, whose position is NaN, are in a frame only with each other. */
    private boolean areApart(double one, double other) {
      return Math.abs(one - other) > width || Double.isNaN(one) != Double.isNaN(other);
    }
  }
}
