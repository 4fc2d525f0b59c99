package dev.skep.compiler.function.aggregate;

import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.util.collection.OpenHashMap;

/** An exact percentile, whose state is the count of each distinct value. */
public final class ExactPercentile extends WeighedAggregate<OpenHashMap<Object, Object>> {
  private static final long serialVersionUID = 1;

  /** A boxed value, and its slots in a table that is about half full. */
  private static final int ENTRY_BYTES = 48;

  /** For the result, Catalyst makes a sorted list of pairs, and then one of running counts. */
  private static final int SORTED_ENTRY_BYTES = 100;

  public ExactPercentile(PercentileBase function) {
    super(function);
  }

  private ExactPercentile(
      TypedImperativeAggregate<OpenHashMap<Object, Object>> function, Shape shape) {
    super(function, shape);
  }

  @Override
  protected ExactPercentile with(Shape other) {
    return new ExactPercentile(function, other);
  }

  @Override
  void weigh(OpenHashMap<Object, Object> counts, Weighed<OpenHashMap<Object, Object>> buffer) {
    buffer.entries = counts.size();
    buffer.heapBytes = (long) buffer.entries * ENTRY_BYTES;
    buffer.resultBytes = (long) buffer.entries * SORTED_ENTRY_BYTES;
  }
}
