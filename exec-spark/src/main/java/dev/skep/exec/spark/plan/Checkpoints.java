package dev.skep.exec.spark.plan;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.plans.LeftExistence;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.window.WindowExec;
import scala.Option;

/**
 * Puts a {@linkplain CurrentStatement#checkpoint checkpoint} into every loop of a physical plan.
 * Spark itself looks for a kill only where it reads a file or a shuffle, and one batch of rows can
 * lead to any amount of work.
 *
 * <ul>
 *   <li>A join checks in its condition, so that the pairs that it rejects count too.
 *   <li>A sort checks in its first key, as it compares rows.
 *   <li>Any other operator that makes rows is followed by a {@link CheckpointExec}, if something is
 *       computed from them.
 * </ul>
 */
final class Checkpoints {
  /** Counting rows costs a fraction of what a checkpoint does. It is a power of two. */
  private static final int INTERVAL = 128;

  private Checkpoints() {}

  /** Returns the Java statement that generated code runs once in each round of a loop. */
  static String code(CodegenContext context) {
    String rounds = context.addMutableState("int", "rounds", name -> "", true, true);
    return "if ((++%s & %s) == 0) { %s.checkpoint(); }\n"
        .formatted(rounds, INTERVAL - 1, CurrentStatement.class.getName());
  }

  static SparkPlan in(SparkPlan plan) {
    return plan.transformUp(
        Scala.<SparkPlan, SparkPlan>rewrite(SparkPlan.class, Checkpoints::checked));
  }

  private static SparkPlan checked(SparkPlan node) {
    if (node instanceof BaseJoinExec join) {
      return checkedJoin(join);
    } else if (node instanceof WindowExec) {
      // One row's frame may span its whole partition.
      return new CheckpointExec(1, node);
    } else if (node instanceof SortExec sort) {
      return checkedSort(sort);
    }
    return computes(node) ? node.mapChildren(Checkpoints::checkedInput) : node;
  }

  private static boolean computes(SparkPlan node) {
    return isRowWise(node) || node instanceof BaseAggregateExec || node instanceof GenerateExec;
  }

  /** The operator gives a fixed number of rows, at most, for each that it is given. */
  static boolean isRowWise(SparkPlan node) {
    return node instanceof ProjectExec || node instanceof FilterExec || node instanceof ExpandExec;
  }

  private static SparkPlan checkedInput(SparkPlan input) {
    boolean checks =
        isRowWise(input)
            || input instanceof CheckpointExec
            || (input instanceof BaseJoinExec join && join.condition().isDefined());
    return checks ? input : new CheckpointExec(INTERVAL, input);
  }

  private static SparkPlan checkedSort(SortExec sort) {
    List<SortOrder> keys = new ArrayList<>(Scala.list(sort.sortOrder()));
    if (!keys.isEmpty()) {
      SortOrder first = keys.get(0);
      keys.set(
          0,
          first.copy(
              new Checked(first.child()),
              first.direction(),
              first.nullOrdering(),
              first.sameOrderExpressions()));
    }
    return sort.copy(
        Scala.seq(keys), sort.global(), checkedInput(sort.child()), sort.testSpillFrequency());
  }

  private static SparkPlan checkedJoin(BaseJoinExec node) {
    // Such a join stops at a row's first match, and Spark has shortcuts for it.
    if (node.condition().isEmpty() && LeftExistence.unapply(node.joinType()).isDefined()) {
      return (SparkPlan) node;
    }
    Option<Expression> condition =
        Scala.option(new Checked(Scala.optional(node.condition()).orElse(Literal.TrueLiteral())));
    if (node instanceof BroadcastHashJoinExec join) {
      return join.copy(
          join.leftKeys(),
          join.rightKeys(),
          join.joinType(),
          join.buildSide(),
          condition,
          join.left(),
          join.right(),
          join.isNullAwareAntiJoin());
    } else if (node instanceof ShuffledHashJoinExec join) {
      return join.copy(
          join.leftKeys(),
          join.rightKeys(),
          join.joinType(),
          join.buildSide(),
          condition,
          join.left(),
          join.right(),
          join.isSkewJoin());
    } else if (node instanceof SortMergeJoinExec join) {
      return join.copy(
          join.leftKeys(),
          join.rightKeys(),
          join.joinType(),
          condition,
          join.left(),
          join.right(),
          join.isSkewJoin());
    } else if (node instanceof BroadcastNestedLoopJoinExec join) {
      return join.copy(join.left(), join.right(), join.buildSide(), join.joinType(), condition);
    } else if (node instanceof CartesianProductExec join) {
      return join.copy(join.left(), join.right(), condition);
    }
    throw new IllegalStateException("No checkpoint can be put into " + node.getClass());
  }
}
