package dev.skep.exec.spark.plan;

import dev.skep.compiler.function.aggregate.GrowingAggregate;
import dev.skep.warehouse.format.interop.Scala;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.comet.CometTakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.BlockingOperatorWithCodegen;
import org.apache.spark.sql.execution.CodegenSupport;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.ColumnarToRowTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledJoin;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.Seq;

/**
 * Adds accounting to those of Spark's operators that keep rows on the heap, outside Spark's own
 * pool. Sorts, shuffles and the other hash tables use that pool, and spill by themselves.
 */
public final class OperatorMemory {
  /**
   * Up to this LIMIT the driver gathers the rows, which saves a shuffle and stops reading early.
   */
  public static final int GATHERED_ROWS = 1_000;

  /** About what the JVM adds to the bytes of a row that is held as an object. */
  static final int ROW_OVERHEAD = 64;

  /** The most that one task sends to be gathered, since the driver may hold many tasks' rows. */
  private static final long GATHERED_BYTES = 16 << 20;

  private OperatorMemory() {}

  static SparkPlan in(SparkPlan plan, RunMode mode) {
    SparkPlan accounted =
        plan.transformUp(
            Scala.<SparkPlan, SparkPlan>rewrite(
                SparkPlan.class, node -> withOutput(withInputs(node, mode))));
    return SQLConf.get().wholeStageEnabled() ? withJoinOutputs(accounted) : accounted;
  }

  private static SparkPlan withInputs(SparkPlan node, RunMode mode) {
    if (node instanceof TakeOrderedAndProjectExec top) {
      // Spark keeps up to twice the limit, and then drops half.
      return fed(
          node,
          new HeldRowsExec.Replaceable(
              "ORDER BY with LIMIT",
              2 * top.limit(),
              top.limit() <= GATHERED_ROWS ? 2 * GATHERED_BYTES : Long.MAX_VALUE));
    } else if (node instanceof ColumnarToRowTransition rows
        && rows.child() instanceof CometTakeOrderedAndProjectExec top
        && top.limit() <= GATHERED_ROWS) {
      // Comet finds these rows outside the heap, but the driver then gathers them.
      return new HeldRowsExec(
          new HeldRowsExec.Replaceable("ORDER BY with LIMIT", top.limit(), GATHERED_BYTES), node);
    } else if (node instanceof CollectLimitExec limit
        && limit.limit() > 0
        && limit.limit() <= GATHERED_ROWS
        && mode.gathersSmallLimits()) {
      return fed(node, new HeldRowsExec.Replaceable("LIMIT", limit.limit(), GATHERED_BYTES));
    } else if (node instanceof WindowExec window) {
      SparkPlan accounted = node;
      for (SlidingFrame frame : SlidingFrame.allOf(window)) {
        accounted = fed(accounted, frame);
      }
      return accounted;
    } else if (node instanceof ObjectHashAggregateExec aggregate
        && mode == RunMode.IN_PLACE
        && aggregate.groupingExpressions().nonEmpty()) {
      return fed(
          node,
          new HeldRowsExec.Replaceable(
              "GROUP BY", SQLConf.get().objectAggSortBasedFallbackThreshold(), Long.MAX_VALUE));
    }
    return (node instanceof BucketJoinExec buckets ? buckets.plan() : node)
                instanceof ShuffledHashJoinExec join
            && isOnHeap(join)
        ? withHashTable(node, join)
        : node;
  }

  private static SparkPlan withOutput(SparkPlan node) {
    if (!(node instanceof BaseAggregateExec aggregate)
        || !node.schema().exists(column -> column.dataType() instanceof ArrayType)) {
      return node;
    }
    return Scala.list(aggregate.aggregateExpressions()).stream()
        .map(AggregateExpression::aggregateFunction)
        .filter(GrowingAggregate.class::isInstance)
        .findFirst()
        .<SparkPlan>map(
            grows -> new HeldRowsExec(new HeldRowsExec.Copies(grows.prettyName()), node))
        .orElse(node);
  }

  private static SparkPlan fed(SparkPlan node, HeldRowsExec.Holder holder) {
    return node.mapChildren(input -> new HeldRowsExec(holder, input));
  }

  /** Spark's table for keys that fit in a long is on the heap, wherever its pool is. */
  private static boolean isOnHeap(ShuffledHashJoinExec join) {
    Seq<Expression> keys = join.buildBoundKeys();
    return keys.size() == 1 && keys.head().dataType().equals(DataTypes.LongType);
  }

  private static SparkPlan withHashTable(SparkPlan node, ShuffledHashJoinExec join) {
    List<SparkPlan> inputs = new ArrayList<>(Scala.<SparkPlan>list(node.children()));
    int held = join.buildSide().equals(BuildLeft$.MODULE$) ? 0 : 1;
    inputs.set(held, new HeldRowsExec(new HeldRowsExec.HashTable(), inputs.get(held)));
    return node.withNewChildren(Scala.seq(inputs));
  }

  /** The node is the last of its stage of generated code, or is not generated. */
  private static SparkPlan withJoinOutputs(SparkPlan last) {
    SparkPlan below = withJoinOutputsBelow(last);
    return buffersMatches(last) ? new JoinOutputExec(below) : below;
  }

  private static SparkPlan withJoinOutputsBelow(SparkPlan node) {
    return node.mapChildren(
        continuesStage(node)
            ? OperatorMemory::withJoinOutputsBelow
            : OperatorMemory::withJoinOutputs);
  }

  private static boolean buffersMatches(SparkPlan node) {
    if (!isGenerated(node) || node instanceof BlockingOperatorWithCodegen) {
      return false;
    }
    return node instanceof BaseJoinExec
        || Scala.<SparkPlan>list(node.children()).stream().anyMatch(OperatorMemory::buffersMatches);
  }

  /** Whether Spark compiles the node into one stage with its children. */
  private static boolean continuesStage(SparkPlan node) {
    return isGenerated(node) && !(node instanceof ShuffledJoin);
  }

  private static boolean isGenerated(SparkPlan node) {
    return node instanceof CodegenSupport generated
        && generated.supportCodegen()
        && !node.expressions()
            .exists(
                expression ->
                    expression.exists(
                        part ->
                            part instanceof CodegenFallback && !(part instanceof LeafExpression)));
  }
}
