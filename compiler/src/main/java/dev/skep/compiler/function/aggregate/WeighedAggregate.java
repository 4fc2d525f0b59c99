package dev.skep.compiler.function.aggregate;

import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** One of Catalyst's aggregates, whose state a subclass weighs so that it can be charged. */
abstract class WeighedAggregate<S> extends GrowingAggregate<WeighedAggregate.Weighed<S>> {
  private static final long serialVersionUID = 1;

  /** It is a function of {@link #arguments}, and is never given a row's buffer. */
  final TypedImperativeAggregate<S> function;

  static final class Weighed<S> extends Buffer {
    S state;

    /** How many of the state's entries the sizes include. */
    int entries;

    long heapBytes;
    long resultBytes;

    Weighed(S state) {
      this.state = state;
    }

    @Override
    protected long heapBytes() {
      return heapBytes;
    }

    @Override
    protected long resultBytes() {
      return resultBytes;
    }
  }

  WeighedAggregate(TypedImperativeAggregate<S> function) {
    this(function, new Shape(Scala.list(function.children()), 0, 0));
  }

  @SuppressWarnings("unchecked")
  WeighedAggregate(TypedImperativeAggregate<S> function, Shape shape) {
    super(shape);
    this.function =
        (TypedImperativeAggregate<S>)
            function.withNewChildrenInternal(Scala.seq(shape.arguments()).toIndexedSeq());
  }

  /** Brings the buffer's sizes up to date with its state. */
  abstract void weigh(S state, Weighed<S> buffer);

  @Override
  public Weighed<S> createAggregationBuffer() {
    return new Weighed<>(function.createAggregationBuffer());
  }

  @Override
  protected void add(Weighed<S> buffer, InternalRow input) {
    buffer.state = function.update(buffer.state, input);
    weigh(buffer.state, buffer);
  }

  @Override
  protected void combine(Weighed<S> buffer, Weighed<S> other) {
    buffer.state = function.merge(buffer.state, other.state);
    weigh(buffer.state, buffer);
  }

  @Override
  protected @Nullable Object result(Weighed<S> buffer) {
    return function.eval(buffer.state);
  }

  @Override
  protected byte[] toBytes(Weighed<S> buffer) {
    return function.serialize(buffer.state);
  }

  @Override
  public Weighed<S> deserialize(byte[] bytes) {
    return new Weighed<>(function.deserialize(bytes));
  }

  @Override
  public DataType dataType() {
    return function.dataType();
  }

  @Override
  public boolean nullable() {
    return function.nullable();
  }

  @Override
  public Option<Literal> defaultResult() {
    return function.defaultResult();
  }

  @Override
  public String prettyName() {
    return function.prettyName();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof WeighedAggregate<?> that
        && function.equals(that.function)
        && super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode();
  }
}
