package dev.skep.compiler.function.aggregate;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.Expressions;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.execution.window.AggregateProcessor;
import org.apache.spark.sql.execution.window.AggregateProcessor$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Applies an aggregate to the distinct values of a window frame, which Spark does not support. A
 * window frame uses one buffer at a time, so the wrapped aggregate's state can be kept in this
 * object and reset for each new buffer.
 */
public final class DistinctInFrame extends DistinctValuesAggregate {
  private static final long serialVersionUID = 1;

  private final Inner inner;
  private transient @Nullable AggregateProcessor processor;

  /** The other aggregate, reading from the columns of a row of distinct values. */
  private record Inner(Expression function, List<Attribute> columns) implements Serializable {}

  private DistinctInFrame(Inner inner, Shape shape) {
    super(shape);
    this.inner = inner;
  }

  public static Expression of(AggregateFunction function) {
    List<Expression> arguments = list(function.children());
    List<Attribute> columns =
        arguments.stream()
            .<Attribute>map(
                argument ->
                    Expressions.attribute(
                        DataTypes.createStructField("value", argument.dataType(), true)))
            .toList();
    // Constant arguments are passed unchanged, since some aggregates read them before they see any
    // row.
    List<Expression> inputs =
        IntStream.range(0, arguments.size())
            .mapToObj(
                index ->
                    arguments.get(index).foldable() ? arguments.get(index) : columns.get(index))
            .toList();
    return new DistinctInFrame(
        new Inner(function.withNewChildren(seq(inputs)), columns), new Shape(arguments, 0, 0));
  }

  @Override
  protected DistinctValuesAggregate with(Shape other) {
    return new DistinctInFrame(inner, other);
  }

  @Override
  public Seen createAggregationBuffer() {
    processor().initialize(0);
    return super.createAggregationBuffer();
  }

  @Override
  void added(UnsafeRow values) {
    processor().update(values);
  }

  @Override
  protected @Nullable Object result(Seen seen) {
    InternalRow result = new GenericInternalRow(1);
    processor().evaluate(result);
    return result.get(0, dataType());
  }

  private AggregateProcessor processor() {
    if (processor == null) {
      processor =
          AggregateProcessor$.MODULE$.apply(
              new Expression[] {inner.function()},
              0,
              seq(inner.columns()),
              MutableProjection::create);
    }
    return processor;
  }

  @Override
  public DataType dataType() {
    return inner.function().dataType();
  }

  @Override
  public boolean nullable() {
    return inner.function().nullable();
  }

  @Override
  public String prettyName() {
    return inner.function().prettyName() + "_distinct";
  }
}
