package dev.skep.compiler.function.aggregate;

import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.Reservation;
import dev.skep.api.memory.SpillRequired;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.function.user.FunctionScope;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose state grows with its input, and is charged to the statement.
 *
 * <p>Catalyst does not say when it drops a buffer, but it first asks for the buffer's result or its
 * bytes, so the charge ends there. A window frame may go on with the buffer, which is then charged
 * again.
 */
public abstract class GrowingAggregate<T extends GrowingAggregate.Buffer>
    extends ObjectAggregate<T> {
  private static final long serialVersionUID = 1;

  /** A result, or the bytes of a buffer, is copied into a row whose buffer is twice as large. */
  protected static final int RESULT_COPIES = 2;

  /** Holding one group at a time is worth a sort only if the others take at least this much. */
  private static final long OTHER_GROUPS_BYTES = 4 << 20;

  private transient @Nullable Charges charges;

  /** The state of one group or frame. */
  public abstract static class Buffer {
    private long charged;

    /** About what the state takes on the heap. This is asked after each row. */
    protected abstract long heapBytes();

    /** About what it takes in addition to make the result and hand it on. */
    protected abstract long resultBytes();
  }

  private record Charges(Reservation buffers, Reservation largestResult, boolean isOnSpark) {}

  protected GrowingAggregate(Shape shape) {
    super(shape);
  }

  protected abstract void add(T buffer, InternalRow input);

  protected abstract void combine(T buffer, T other);

  protected abstract @Nullable Object result(T buffer);

  protected abstract byte[] toBytes(T buffer);

  @Override
  public final T update(T buffer, InternalRow input) {
    add(buffer, input);
    charge(buffer);
    return buffer;
  }

  @Override
  public final T merge(T buffer, T other) {
    combine(buffer, other);
    charge(buffer);
    return buffer;
  }

  @Override
  public final @Nullable Object eval(T buffer) {
    Object result = result(buffer);
    release(buffer);
    return result;
  }

  @Override
  public final byte[] serialize(T buffer) {
    byte[] bytes = toBytes(buffer);
    release(buffer);
    // The aggregate that merges these bytes, perhaps in the same task, is charged for them again.
    if (charges != null) {
      charges.largestResult().resize(0);
    }
    return bytes;
  }

  private void charge(Buffer buffer) {
    Reservation buffers = charges().buffers();
    long others = buffers.bytes() - buffer.charged;
    long size = buffer.heapBytes();
    // On MapReduce, an operator that holds many groups flushes them by itself.
    if (size <= buffer.charged || others < OTHER_GROUPS_BYTES || !charges().isOnSpark()) {
      buffers.resize(others + size);
    } else if (!buffers.tryGrowPastMinimum(size - buffer.charged)) {
      throw new SpillRequired("the groups of " + prettyName());
    }
    buffer.charged = size;
    Reservation largestResult = charges().largestResult();
    // MapReduce copies a row again on its way into the shuffle, and once more on its way out.
    long result = buffer.resultBytes() * (charges().isOnSpark() ? 1 : 2);
    largestResult.resize(Math.max(largestResult.bytes(), result));
  }

  private void release(Buffer buffer) {
    if (charges != null) {
      charges.buffers().resize(charges.buffers().bytes() - buffer.charged);
    }
    buffer.charged = 0;
  }

  private Charges charges() {
    if (charges == null) {
      MemoryAccount account = CurrentStatement.account();
      Charges opened =
          new Charges(
              account.reserve(prettyName()),
              account.reserve(prettyName()),
              TaskContext.get() != null);
      FunctionScope.atEnd(
          () -> {
            charges = null;
            opened.buffers().close();
            opened.largestResult().close();
          });
      charges = opened;
    }
    return charges;
  }
}
