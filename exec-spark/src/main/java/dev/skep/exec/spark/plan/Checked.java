package dev.skep.exec.spark.plan;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.SameValue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import scala.collection.immutable.IndexedSeq;

/** A value whose computation passes a checkpoint, for loops that are inside one operator. */
public final class Checked extends SameValue {
  private static final long serialVersionUID = 1;

  /** Public, because Catalyst copies nodes by reflection. */
  public Checked(Expression child) {
    super(child);
  }

  @Override
  public Object eval(InternalRow row) {
    CurrentStatement.checkpoint();
    return super.eval(row);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode value = children().head().genCode(context);
    return value.copy(
        Expressions.verbatim(Checkpoints.code(context) + value.code()),
        value.isNull(),
        value.value());
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new Checked(children.head());
  }
}
