package dev.skep.exec.spark.comet;

import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.comet.ConfigEntry;
import org.apache.comet.rules.CometExecRule$;
import org.apache.spark.sql.comet.CometPlan;
import org.apache.spark.sql.comet.CometUnionExec;
import org.apache.spark.sql.execution.CoalesceExec;
import org.apache.spark.sql.execution.ExpandExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.ShuffledHashJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;

/**
 * The operators that Comet may replace, beside scans and exchanges. Windows are not among them:
 * Comet's do not consult the list of {@link NativeExpressions}. Nor are nested-loop joins, because
 * native code reaches no checkpoint, and they can loop for hours over one batch. The last LIMIT of
 * a query stays with Spark too, where the rows that it gathers are accounted for.
 */
public final class NativeOperators {
  static final Set<Class<?>> TRUSTED =
      Set.of(
          ProjectExec.class,
          FilterExec.class,
          ExpandExec.class,
          UnionExec.class,
          CoalesceExec.class,
          SortExec.class,
          LocalLimitExec.class,
          GlobalLimitExec.class,
          TakeOrderedAndProjectExec.class,
          HashAggregateExec.class,
          ObjectHashAggregateExec.class,
          SortAggregateExec.class,
          BroadcastHashJoinExec.class,
          ShuffledHashJoinExec.class,
          SortMergeJoinExec.class);

  private NativeOperators() {}

  /** The keys that would allow each of Comet's other operators. */
  static List<String> withheld() {
    return Scala.javaMap(CometExecRule$.MODULE$.allExecs()).entrySet().stream()
        .filter(operator -> !TRUSTED.contains(operator.getKey()))
        .flatMap(operator -> Scala.optional(operator.getValue().enabledConfig()).stream())
        .map(ConfigEntry::key)
        .toList();
  }

  /** The names of the kinds of operator that Comet ran in a finished plan. */
  public static List<String> in(SparkPlan plan) {
    return nodes(plan)
        .filter(CometPlan.class::isInstance)
        // A union of one input only makes room for a checkpoint.
        .filter(node -> !(node instanceof CometUnionExec && node.children().size() == 1))
        .map(node -> node.getClass().getSimpleName().replaceAll("^Comet|Exec$", ""))
        .distinct()
        .sorted()
        .toList();
  }

  private static Stream<SparkPlan> nodes(SparkPlan node) {
    if (node instanceof AdaptiveSparkPlanExec adaptive) {
      return nodes(adaptive.executedPlan());
    } else if (node instanceof QueryStageExec stage) {
      return nodes(stage.plan());
    }
    return Stream.concat(
        Stream.of(node),
        Scala.<SparkPlan>list(node.children()).stream().flatMap(NativeOperators::nodes));
  }
}
