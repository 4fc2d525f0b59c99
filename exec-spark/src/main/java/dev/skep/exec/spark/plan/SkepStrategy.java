package dev.skep.exec.spark.plan;

import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.compiler.join.JoinSide;
import dev.skep.compiler.script.Script;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SparkPartitionID;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildRight$;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.catalyst.planning.ExtractEquiJoinKeys;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.ScriptTransformation;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import scala.collection.immutable.Seq;

/**
 * Plans bucket joins, the held sides of map joins, scripts and long chains of projections, before
 * Spark's own strategies are asked.
 */
final class SkepStrategy extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    if (plan instanceof ScriptTransformation script) {
      return Scala.seqOf(
          new KillableScriptExec(Script.of(script), script.output(), planLater(script.child())));
    }
    if (plan instanceof Project project && Plans.headsLongChain(plan)) {
      return Scala.seqOf(new ProjectExec(project.projectList(), planLater(project.child())));
    } else if (plan instanceof Filter filter && Plans.headsLongChain(plan)) {
      return Scala.seqOf(new FilterExec(filter.condition(), planLater(filter.child())));
    }
    Optional<SparkPlan> planned =
        plan instanceof Join join
            ? BucketJoin.of(join).map(SkepStrategy::byBucket)
            : BroadcastSides.sizeLimit(plan)
                .map(
                    sizeLimit ->
                        new BroadcastSideExec(sizeLimit, planLater(Plans.children(plan).get(0))));
    return seq(planned.stream().toList());
  }

  private static SparkPlan byBucket(BucketJoin buckets) {
    var parts = ExtractEquiJoinKeys.unapply(buckets.join()).get();
    BuildSide held = buckets.held() == JoinSide.LEFT ? BuildLeft$.MODULE$ : BuildRight$.MODULE$;
    return new BucketJoinExec(
        parts._2(),
        parts._3(),
        parts._1(),
        buckets.isSortMerge() ? Scala.none() : Scala.option(held),
        parts._4().<Expression>map(Checked::new),
        input(buckets, JoinSide.LEFT),
        input(buckets, JoinSide.RIGHT));
  }

  private static SparkPlan input(BucketJoin buckets, JoinSide side) {
    SparkPlan rows =
        SparkSession.active().sessionState().planner().plan(side.of(buckets.join())).next();
    return new FilterExec(
        buckets.placement(side, new SparkPartitionID()),
        BucketScanExec.under(rows, buckets.matching().groups()));
  }
}
