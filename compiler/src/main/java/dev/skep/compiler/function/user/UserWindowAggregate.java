package dev.skep.compiler.function.user;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.function.user.FunctionAdapter.Evaluator;
import dev.skep.compiler.function.user.FunctionAdapter.Result;
import dev.skep.compiler.function.user.FunctionTraits.Trait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.util.SizeEstimator;
import org.jspecify.annotations.Nullable;

/**
 * A user's aggregate over a window frame, in Hive's complete mode. Hive uses a new buffer for each
 * row, so an evaluator may spoil its buffer when it gives the result. Catalyst goes on adding to
 * the buffer of a growing frame, so that frame's rows are kept and fed again.
 */
public final class UserWindowAggregate extends UserAggregate<UserWindowAggregate.State> {
  private static final long serialVersionUID = 1;

  private final TaskInstance<Evaluator> evaluator = new TaskInstance<>();

  /** One frame. */
  public static final class State extends EstimatedBuffer {
    /** The rows so far, if they must be told apart or fed again. */
    private final Collection<UnsafeRow> rows;

    /** Null before the first row, and after a result that may have spoiled it. */
    private @Nullable Object buffer;

    private State(Collection<UnsafeRow> rows) {
      this.rows = rows;
    }
  }

  private UserWindowAggregate(CallSite site, HiveType resultType, Shape shape) {
    super(site, resultType, shape);
  }

  /** A pivoted function has the type of its list's elements, until {@link #asList} replaces it. */
  static UserWindowAggregate of(CallSite site, Shape shape) {
    HiveType type = site.function().adapter().evaluator(site, Result.WHOLE).resultType();
    if (!site.function().traits().has(Trait.PIVOTED)) {
      return new UserWindowAggregate(site, type, shape);
    } else if (type instanceof HiveType.ArrayOf list) {
      return new UserWindowAggregate(site, list.element(), shape);
    }
    throw SparkThread.errorHere(
        ErrorCode.INVALID_STATEMENT, site + " declares pivotResult, but returns " + type);
  }

  public boolean isPivoted() {
    return site.function().traits().has(Trait.PIVOTED);
  }

  /** The call of a pivoted function that gives the results of all the partition's rows. */
  public AggregateFunction asList() {
    return new UserWindowAggregate(
        site, new HiveType.ArrayOf(hiveType()), new Shape(arguments(), 0, 0));
  }

  @Override
  protected UserWindowAggregate with(Shape other) {
    return new UserWindowAggregate(site, hiveType(), other);
  }

  private Evaluator evaluator() {
    return evaluator.get(() -> site.function().adapter().evaluator(site, Result.WHOLE));
  }

  private boolean isDistinct() {
    return site.form().arguments() == CallForm.Arguments.DISTINCT;
  }

  private boolean feedsAgain() {
    return site.form().frame() == CallForm.Frame.GROWING && !evaluator().keepsBuffers();
  }

  @Override
  public State createAggregationBuffer() {
    return new State(isDistinct() ? new LinkedHashSet<>() : new ArrayList<>());
  }

  @Override
  protected void add(State state, InternalRow input) {
    Object buffer = bufferOf(state);
    UnsafeRow arguments = argumentsIn(input);
    boolean keepsRows = isDistinct() || feedsAgain();
    if (!keepsRows || state.rows.add(arguments.copy())) {
      evaluator().add(buffer, arguments);
    }
    if (state.noteInput(arguments.getSizeInBytes())) {
      state.noteWeight(weigh(buffer, evaluator()) + SizeEstimator.estimate(state.rows));
    }
  }

  @Override
  protected @Nullable Object result(State state) {
    Object result = evaluator().result(bufferOf(state));
    if (feedsAgain()) {
      state.buffer = null;
    }
    return result;
  }

  private Object bufferOf(State state) {
    if (state.buffer == null) {
      Object buffer = evaluator().newBuffer();
      state.rows.forEach(arguments -> evaluator().add(buffer, arguments));
      state.buffer = buffer;
    }
    return state.buffer;
  }

  @Override
  protected void combine(State state, State other) {
    throw hasNoPartialResults();
  }

  @Override
  protected byte[] toBytes(State state) {
    throw hasNoPartialResults();
  }

  @Override
  public State deserialize(byte[] bytes) {
    throw hasNoPartialResults();
  }

  private static IllegalStateException hasNoPartialResults() {
    return new IllegalStateException("A window frame is never computed in parts");
  }
}
