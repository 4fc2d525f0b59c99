package dev.skep.exec.spark.comet;

import dev.skep.warehouse.format.interop.Scala;
import org.apache.comet.serde.ExprOuterClass.BinaryExpr;
import org.apache.comet.serde.ExprOuterClass.Expr;
import org.apache.comet.serde.ExprOuterClass.JvmScalarUdf;
import org.apache.comet.serde.OperatorOuterClass.Operator;
import org.apache.comet.serde.QueryPlanSerde;
import org.apache.spark.sql.comet.CometNativeExec;
import org.apache.spark.sql.comet.SerializedPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;

/**
 * Adds a {@link NativeJoinCheckpoint} to the further conditions of native joins, which are computed
 * once for each batch of pairs. Without it, a join that rejects all the pairs of a frequent key
 * would not return to the JVM for hours. Comet has no way to register an expression, so this edits
 * the plans that it has made for its native side.
 */
public final class NativeJoinConditions {
  private static final Expr CALL =
      Expr.newBuilder()
          .setJvmScalarUdf(
              JvmScalarUdf.newBuilder()
                  .setClassName(NativeJoinCheckpoint.class.getName())
                  .setReturnType(QueryPlanSerde.serializeDataType(DataTypes.BooleanType).get()))
          .build();

  private NativeJoinConditions() {}

  /** Adds the call to the native plan that the operator runs, if it runs one with such a join. */
  public static SparkPlan checkedIn(SparkPlan node) {
    if (!(node instanceof CometNativeExec block) || block.serializedPlanOpt().isEmpty()) {
      return node;
    }
    Operator checked = inJoins(block.nativeOp());
    if (checked.equals(block.nativeOp())) {
      return node;
    }
    Object[] fields = new Object[node.productArity()];
    for (int index = 0; index < fields.length; index++) {
      Object field = node.productElement(index);
      fields[index] =
          field instanceof SerializedPlan
              ? new SerializedPlan(Scala.option(checked.toByteArray()))
              : field instanceof Operator ? checked : field;
    }
    return node.makeCopy(fields);
  }

  private static Operator inJoins(Operator operator) {
    Operator.Builder copy = operator.toBuilder().clearChildren();
    operator.getChildrenList().forEach(child -> copy.addChildren(inJoins(child)));
    if (operator.getHashJoin().hasCondition()) {
      copy.getHashJoinBuilder().setCondition(checked(operator.getHashJoin().getCondition()));
    } else if (operator.getSortMergeJoin().hasCondition()) {
      copy.getSortMergeJoinBuilder()
          .setCondition(checked(operator.getSortMergeJoin().getCondition()));
    }
    return copy.build();
  }

  /** The call comes first, since the second operand is skipped if the first is all false. */
  private static Expr checked(Expr condition) {
    return Expr.newBuilder()
        .setAnd(BinaryExpr.newBuilder().setLeft(CALL).setRight(condition))
        .build();
  }
}
