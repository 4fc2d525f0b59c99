package dev.skep.exec.spark.explain;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.compiler.explain.OperatorNodes;
import dev.skep.compiler.explain.PlanNode;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.exec.spark.plan.BroadcastSideExec;
import dev.skep.exec.spark.plan.BucketScanExec;
import dev.skep.exec.spark.plan.CheckpointExec;
import dev.skep.exec.spark.plan.HeldRowsExec;
import dev.skep.exec.spark.plan.JoinOutputExec;
import dev.skep.exec.spark.plan.KillableScriptExec;
import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Complete$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.execution.BaseLimitExec;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import scala.collection.immutable.Seq;

/** Describes the physical operators that have one input, and work within its tasks. */
final class ExecNodes {
  /** These only run, or hand on, the rows of their child. */
  private static final List<Class<?>> PLUMBING =
      List.of(
          WholeStageCodegenExec.class,
          InputAdapter.class,
          ColumnarToRowExec.class,
          RowToColumnarExec.class,
          AQEShuffleReadExec.class,
          BroadcastExchangeExec.class,
          BaseSubqueryExec.class,
          BroadcastSideExec.class,
          BucketScanExec.class,
          CheckpointExec.class,
          HeldRowsExec.class,
          JoinOutputExec.class,
          CoalesceExec.class);

  private ExecNodes() {}

  /** The first operator, from this one down, that does something to rows. */
  static SparkPlan unwrapped(SparkPlan plan) {
    if (plan instanceof AdaptiveSparkPlanExec adaptive) {
      return unwrapped(adaptive.executedPlan());
    } else if (plan instanceof QueryStageExec stage) {
      return unwrapped(stage.plan());
    } else if (plan instanceof ReusedExchangeExec reused) {
      return unwrapped(reused.child());
    } else if (plan instanceof ReusedSubqueryExec reused) {
      return unwrapped(reused.child());
    }
    // A bucket join's test of its rows' places removes none.
    boolean onlyTests =
        plan instanceof FilterExec filter && BucketJoin.isPlacement(filter.condition());
    return onlyTests || PLUMBING.stream().anyMatch(type -> type.isInstance(plan))
        ? unwrapped(plan.children().head())
        : plan;
  }

  static OperatorNodes over(SparkPlan input) {
    return new OperatorNodes(list(input.output()));
  }

  /** One of Spark's operators may be two of Hive's. */
  static List<PlanNode> of(SparkPlan plan) {
    OperatorNodes nodes = over(plan.children().head());
    List<Attribute> output = list(plan.output());
    if (plan instanceof BaseAggregateExec aggregate) {
      return aggregation(aggregate, nodes, output);
    } else if (plan instanceof FilterExec filter) {
      return List.of(nodes.filter(filter.condition()));
    } else if (plan instanceof ProjectExec project) {
      return List.of(nodes.select(expressions(project.projectList()), output));
    } else if (plan instanceof SortExec sort) {
      return List.of(nodes.sort(list(sort.sortOrder())));
    } else if (plan instanceof BaseLimitExec limit) {
      return List.of(
          limit(limit.limit(), limit instanceof GlobalLimitExec global ? global.offset() : 0));
    } else if (plan instanceof WindowExec window) {
      return List.of(
          nodes.window(
              list(window.partitionSpec()),
              list(window.orderSpec()),
              list(window.windowExpression())));
    } else if (plan instanceof WindowGroupLimitExec top) {
      return List.of(nodes.topRows(list(top.partitionSpec()), list(top.orderSpec()), top.limit()));
    } else if (plan instanceof GenerateExec generate) {
      return List.of(nodes.tableFunction((Expression) generate.generator(), output));
    } else if (plan instanceof ExpandExec expand) {
      return List.of(
          nodes.replicate(
              list(expand.projections()).stream().map(Scala::<Expression>list).toList(), output));
    } else if (plan instanceof KillableScriptExec script) {
      return List.of(OperatorNodes.script(script.script()));
    }
    return List.of(new PlanNode(plan.nodeName() + " Operator"));
  }

  /** Spark's limit counts the rows that its offset skips. */
  static PlanNode limit(int limit, int offset) {
    return OperatorNodes.limit(offset, limit < 0 ? limit : limit - offset);
  }

  static List<Expression> expressions(Seq<NamedExpression> named) {
    return list(named).stream().map(Expression.class::cast).toList();
  }

  static boolean computes(List<Expression> columns) {
    return !columns.stream()
        .allMatch(
            column ->
                (column instanceof Alias alias ? alias.child() : column) instanceof Attribute);
  }

  private static List<PlanNode> aggregation(
      BaseAggregateExec aggregate, OperatorNodes nodes, List<Attribute> output) {
    List<AggregateExpression> functions = list(aggregate.aggregateExpressions());
    List<Expression> keys = expressions(aggregate.groupingExpressions());
    boolean finishes =
        functions.stream()
            .allMatch(
                function ->
                    function.mode().equals(Final$.MODULE$)
                        || function.mode().equals(Complete$.MODULE$));
    String mode =
        aggregate.requiredChildDistributionExpressions().isEmpty()
            ? "hash"
            : finishes ? "mergepartial" : "partials";
    List<Expression> results = expressions(aggregate.resultExpressions());
    if (!computes(results)) {
      return List.of(nodes.groupBy(keys, functions, mode, output));
    }
    List<Attribute> grouped =
        Stream.concat(
                keys.stream().map(key -> ((NamedExpression) key).toAttribute()),
                list(aggregate.aggregateAttributes()).stream())
            .toList();
    return List.of(
        nodes.groupBy(keys, functions, mode, grouped),
        new OperatorNodes(grouped).select(results, output));
  }
}
