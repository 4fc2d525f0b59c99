package dev.skep.compiler.function.aggregate;

import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.function.runtime.ValueSize;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import scala.collection.mutable.ArrayBuffer;

/** {@code collect_list}. */
public final class CollectedValues extends WeighedAggregate<ArrayBuffer<Object>>
    implements DeclaredTypes.Collecting {
  private static final long serialVersionUID = 1;

  /** What the JVM adds to a number, and to any other value, that a list holds as an object. */
  private static final int BOX_BYTES = 24;

  private static final int OBJECT_BYTES = 64;

  private static final int SLICE_BYTES = 256 << 10;

  public CollectedValues(Expression value) {
    super(new CollectList(value));
  }

  private CollectedValues(TypedImperativeAggregate<ArrayBuffer<Object>> function, Shape shape) {
    super(function, shape);
  }

  public Expression value() {
    return arguments().get(0);
  }

  @Override
  protected CollectedValues with(Shape other) {
    return new CollectedValues(function, other);
  }

  /**
   * Writes the list in slices, each after its length. Catalyst would keep a buffer of twice the
   * size of the whole list until the task ends.
   */
  @Override
  protected byte[] toBytes(Weighed<ArrayBuffer<Object>> buffer) {
    ArrayBuffer<Object> values = buffer.state;
    int step = (int) Math.max(1, (long) values.length() * SLICE_BYTES / (buffer.heapBytes + 1));
    List<byte[]> slices = new ArrayList<>();
    long size = 0;
    for (int from = 0; from < values.length(); from += step) {
      byte[] slice = function.serialize(ArrayBuffer.from(values.view().slice(from, from + step)));
      slices.add(slice);
      size += Integer.BYTES + slice.length;
    }
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(size));
    slices.forEach(slice -> bytes.putInt(slice.length).put(slice));
    return bytes.array();
  }

  @Override
  public Weighed<ArrayBuffer<Object>> deserialize(byte[] serialized) {
    Weighed<ArrayBuffer<Object>> buffer = createAggregationBuffer();
    ByteBuffer bytes = ByteBuffer.wrap(serialized);
    while (bytes.hasRemaining()) {
      byte[] slice = new byte[bytes.getInt()];
      bytes.get(slice);
      buffer.state.addAll(function.deserialize(slice));
    }
    return buffer;
  }

  @Override
  void weigh(ArrayBuffer<Object> values, Weighed<ArrayBuffer<Object>> buffer) {
    DataType type = value().dataType();
    ValueSize sizes = new ValueSize(type);
    for (; buffer.entries < values.length(); buffer.entries++) {
      Object value = values.apply(buffer.entries);
      if (value instanceof Number || value instanceof Boolean) {
        buffer.heapBytes += BOX_BYTES;
        buffer.resultBytes += (long) RESULT_COPIES * type.defaultSize();
      } else {
        long size = sizes.of(value);
        buffer.heapBytes += size + OBJECT_BYTES;
        buffer.resultBytes += RESULT_COPIES * (size + Long.BYTES);
      }
    }
  }
}
