package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Hides a value from Catalyst's search for common subexpressions. That search enters a conditional
 * expression only through the inputs that it declares, and this one declares none.
 */
public final class SubexpressionBarrier extends SameValue implements ConditionalExpression {
  private static final long serialVersionUID = 1;

  /** Public because Catalyst copies nodes by reflection. */
  public SubexpressionBarrier(Expression value) {
    super(value);
  }

  @Override
  public Seq<Expression> alwaysEvaluatedInputs() {
    return Scala.emptySeq();
  }

  @Override
  public ConditionalExpression withNewAlwaysEvaluatedInputs(Seq<Expression> none) {
    return this;
  }

  @Override
  public Seq<Seq<Expression>> branchGroups() {
    return Scala.emptySeq();
  }

  @Override
  public boolean foldable() {
    return children().head().foldable();
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new SubexpressionBarrier(children.head());
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return children().head().genCode(context);
  }
}
