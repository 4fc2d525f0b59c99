package dev.skep.exec.mr.operator;

import dev.skep.warehouse.format.interop.Scala;
import java.io.Serializable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A subquery's value. Plans are lowered before any subquery has run, so their expressions refer to
 * this holder, which is filled before they are sent to a task.
 */
public final class SubqueryValue implements Serializable {
  private static final long serialVersionUID = 1;

  private volatile @Nullable Object value;

  public void set(@Nullable Object result) {
    value = result;
  }

  /** Generated code calls this. */
  public @Nullable Object get() {
    return value;
  }

  public Expression expression(DataType type) {
    return new Invoke(
        Literal.fromObject(this),
        "get",
        type,
        Scala.emptySeq(),
        Scala.emptySeq(),
        false,
        true,
        true);
  }
}
