package dev.skep.compiler.function.aggregate;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.function.runtime.ComparisonKey;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state is the distinct rows of its arguments, in the order in which they came.
 * Rows with a NULL are skipped. Each row is filed under a key, which is the row itself unless it
 * holds maps.
 */
abstract class DistinctValuesAggregate extends GrowingAggregate<DistinctValuesAggregate.Seen> {
  private static final long serialVersionUID = 1;

  private transient @Nullable UnsafeProjection toRow;
  private transient @Nullable UnaryOperator<UnsafeRow> toKey;

  /** The distinct rows of one group, by their keys. */
  static final class Seen extends Buffer {
    /** A row's object, its array's header, and its entry in the map. */
    private static final int ENTRY_BYTES = 104;

    private final Map<UnsafeRow, UnsafeRow> rows = new LinkedHashMap<>();
    private long rowBytes;

    /** Returns false if the key already has a row. */
    private boolean add(UnsafeRow key, UnsafeRow row) {
      boolean isNew = rows.putIfAbsent(key, row) == null;
      rowBytes += isNew ? row.getSizeInBytes() : 0;
      return isNew;
    }

    Collection<UnsafeRow> values() {
      return rows.values();
    }

    @Override
    protected long heapBytes() {
      return rowBytes + (long) ENTRY_BYTES * rows.size();
    }

    @Override
    protected long resultBytes() {
      // A result has no use for the rows' words of null flags.
      return RESULT_COPIES * (rowBytes - (long) Long.BYTES * rows.size());
    }
  }

  DistinctValuesAggregate(Shape shape) {
    super(shape);
  }

  /** Called once for each distinct row. */
  void added(UnsafeRow values) {}

  @Override
  public Seen createAggregationBuffer() {
    return new Seen();
  }

  @Override
  protected void add(Seen seen, InternalRow input) {
    if (toRow == null) {
      toRow = UnsafeProjection.create(children());
      toRow.initialize(0);
    }
    UnsafeRow values = toRow.apply(input);
    if (!values.anyNull() && !seen.rows.containsKey(keyOf(values))) {
      UnsafeRow kept = values.copy();
      seen.add(keyOf(kept), kept);
      added(kept);
    }
  }

  private UnsafeRow keyOf(UnsafeRow values) {
    if (toKey == null) {
      toKey = keyFunction(arguments().stream().map(Expression::dataType).toList());
    }
    return toKey.apply(values);
  }

  private static UnaryOperator<UnsafeRow> keyFunction(List<DataType> types) {
    if (types.stream().noneMatch(ComparisonKey::holdsMap)) {
      return UnaryOperator.identity();
    }
    UnsafeProjection keys =
        UnsafeProjection.create(
            seq(
                IntStream.range(0, types.size())
                    .mapToObj(
                        index ->
                            ComparisonKey.forEquality(
                                new BoundReference(index, types.get(index), true)))
                    .toList()));
    return values -> keys.apply(values).copy();
  }

  @Override
  protected void combine(Seen seen, Seen others) {
    others.rows.forEach(
        (key, values) -> {
          if (seen.add(key, values)) {
            added(values);
          }
        });
  }

  @Override
  protected byte[] toBytes(Seen seen) {
    ByteBuffer bytes =
        ByteBuffer.allocate(
            Math.toIntExact(seen.rowBytes + (long) Integer.BYTES * seen.rows.size()));
    seen.values().forEach(row -> bytes.putInt(row.getSizeInBytes()).put(row.getBytes()));
    return bytes.array();
  }

  @Override
  public Seen deserialize(byte[] serialized) {
    Seen seen = new Seen();
    ByteBuffer bytes = ByteBuffer.wrap(serialized);
    while (bytes.hasRemaining()) {
      byte[] data = new byte[bytes.getInt()];
      bytes.get(data);
      UnsafeRow row = new UnsafeRow(arguments().size());
      row.pointTo(data, data.length);
      seen.add(keyOf(row), row);
    }
    return seen;
  }
}
