package dev.skep.compiler.function.user;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.function.user.FunctionAdapter.Evaluator;
import dev.skep.compiler.function.user.FunctionAdapter.Result;
import dev.skep.warehouse.format.interop.SparkTypes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A user's aggregate over a group. Catalyst may add rows and partial results to one buffer in any
 * order. A Hive evaluator takes only one or the other, so each has an evaluator and a buffer of its
 * own, and they are combined when a result is asked for.
 */
final class UserGroupAggregate extends UserAggregate<UserGroupAggregate.State> {
  private static final long serialVersionUID = 1;

  private final HiveType partialType;
  private final TaskInstance<Evaluator> ofRows = new TaskInstance<>();
  private final TaskInstance<Evaluator> ofPartials = new TaskInstance<>();
  private transient @Nullable UnsafeProjection toBytes;

  /** One group. Each part is null until it is needed. */
  static final class State extends EstimatedBuffer {
    private @Nullable Object rows;
    private @Nullable Object partials;

    /** A partial result that was read from bytes, and that no evaluator has seen. */
    private @Nullable InternalRow received;
  }

  UserGroupAggregate(CallSite site, HiveType partialType, HiveType resultType, Shape shape) {
    super(site, resultType, shape);
    this.partialType = partialType;
  }

  @Override
  protected UserGroupAggregate with(Shape other) {
    return new UserGroupAggregate(site, partialType, hiveType(), other);
  }

  private Evaluator ofRows() {
    return ofRows.get(() -> site.function().adapter().evaluator(site, Result.PARTIAL));
  }

  private Evaluator ofPartials() {
    return ofPartials.get(() -> site.function().adapter().merger(site, partialType));
  }

  @Override
  public State createAggregationBuffer() {
    return new State();
  }

  @Override
  protected void add(State state, InternalRow input) {
    if (state.rows == null) {
      state.rows = ofRows().newBuffer();
    }
    UnsafeRow arguments = argumentsIn(input);
    ofRows().add(state.rows, arguments);
    noteInput(state, arguments.getSizeInBytes());
  }

  @Override
  protected void combine(State state, State other) {
    InternalRow partial = partialResult(other);
    ofPartials().add(merged(state), partial);
    noteInput(state, other.heapBytes());
  }

  private void noteInput(State state, long bytes) {
    if (state.noteInput(bytes)) {
      state.noteWeight(
          (state.rows == null ? 0 : weigh(state.rows, ofRows()))
              + (state.partials == null ? 0 : weigh(state.partials, ofPartials())));
    }
  }

  @Override
  protected @Nullable Object result(State state) {
    return ofPartials().result(merged(state));
  }

  /** Moves all that the group has into its buffer of partial results. */
  private Object merged(State state) {
    Object partials = state.partials == null ? ofPartials().newBuffer() : state.partials;
    if (state.received != null) {
      ofPartials().add(partials, state.received);
    }
    if (state.rows != null) {
      ofPartials().add(partials, partialResultIn(state.rows));
    }
    state.received = null;
    state.rows = null;
    state.partials = partials;
    return partials;
  }

  private InternalRow partialResult(State state) {
    if (state.partials == null && state.received == null) {
      return partialResultIn(state.rows == null ? ofRows().newBuffer() : state.rows);
    }
    return state.partials == null && state.rows == null && state.received != null
        ? state.received
        : partialResultIn(merged(state));
  }

  /** Only the evaluator of rows is set up to produce partial results, so it reads both buffers. */
  private InternalRow partialResultIn(Object buffer) {
    return new GenericInternalRow(new Object[] {ofRows().result(buffer)});
  }

  @Override
  protected byte[] toBytes(State state) {
    if (toBytes == null) {
      toBytes = UnsafeProjection.create(new DataType[] {SparkTypes.toSpark(partialType)});
    }
    return toBytes.apply(partialResult(state)).copy().getBytes();
  }

  @Override
  public State deserialize(byte[] bytes) {
    UnsafeRow partial = new UnsafeRow(1);
    partial.pointTo(bytes, bytes.length);
    State state = new State();
    state.received = partial;
    state.noteInput(bytes.length);
    return state;
  }
}
