package dev.skep.compiler.function.user;

import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.DeclaredTypes;
import dev.skep.compiler.function.aggregate.GrowingAggregate;
import dev.skep.warehouse.format.interop.SparkTypes;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.SizeEstimator;
import org.jspecify.annotations.Nullable;

/** What Catalyst asks of the call of a user's aggregate, in a group or in a window. */
abstract class UserAggregate<T extends EstimatedBuffer> extends GrowingAggregate<T>
    implements UserDefinedExpression, DeclaredTypes.Typed {
  private static final long serialVersionUID = 1;

  final CallSite site;
  private final HiveType resultType;
  private final DataType dataType;
  private transient @Nullable UnsafeProjection toArguments;
  private transient long emptyWeight;

  UserAggregate(CallSite site, HiveType resultType, Shape shape) {
    super(shape);
    this.site = site;
    this.resultType = resultType;
    this.dataType = SparkTypes.toSpark(resultType);
  }

  /** The row lasts until the next call. */
  UnsafeRow argumentsIn(InternalRow input) {
    if (toArguments == null) {
      toArguments = UnsafeProjection.create(children());
      toArguments.initialize(0);
    }
    return toArguments.apply(input);
  }

  /**
   * What an evaluator's buffer holds of its own. A buffer may refer to its evaluator and to all
   * that the evaluator knows, so the weight of an empty one is taken off.
   */
  long weigh(Object buffer, FunctionAdapter.Evaluator evaluator) {
    if (emptyWeight == 0) {
      emptyWeight = SizeEstimator.estimate(evaluator.newBuffer());
    }
    return Math.max(0, SizeEstimator.estimate(buffer) - emptyWeight);
  }

  @Override
  public String name() {
    return site.name();
  }

  @Override
  public String prettyName() {
    return site.name();
  }

  @Override
  public HiveType hiveType() {
    return resultType;
  }

  @Override
  public DataType dataType() {
    return dataType;
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof UserAggregate<?> that && site.equals(that.site) && super.equals(other);
  }

  @Override
  public int hashCode() {
    return super.hashCode() ^ site.function().hashCode();
  }
}
