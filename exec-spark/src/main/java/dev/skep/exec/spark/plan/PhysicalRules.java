package dev.skep.exec.spark.plan;

import dev.skep.exec.spark.comet.NativeExecution;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.ColumnarRule;
import org.apache.spark.sql.execution.SparkPlan;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Adds this engine's rules to Spark's physical planning. Spark finds it with {@link ServiceLoader}.
 */
public final class PhysicalRules extends AbstractFunction1<SparkSessionExtensions, BoxedUnit>
    implements SparkSessionExtensionsProvider {
  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectPlannerStrategy(session -> new SkepStrategy());
    extensions.injectPlannerStrategy(session -> new ScanStrategy());
    // Spark runs these once it has placed its shuffles, on each side of Comet's rules.
    extensions.injectColumnar(
        session ->
            new ColumnarRule() {
              @Override
              public Rule<SparkPlan> preColumnarTransitions() {
                return rule(
                    plan ->
                        RunMode.current().isSingleTask()
                            ? InTaskExchangeExec.inPlaceOfShuffles(plan)
                            : plan);
              }

              @Override
              public Rule<SparkPlan> postColumnarTransitions() {
                return rule(
                    plan -> OperatorMemory.in(Checkpoints.in(forMode(plan)), RunMode.current()));
              }
            });
    extensions.injectQueryStagePrepRule(
        session ->
            rule(
                plan ->
                    RunMode.current() == RunMode.NATIVE
                        ? NativeCheckpoints.beforeComet(plan)
                        : plan));
    NativeExecution.addRules(extensions);
    return BoxedUnit.UNIT;
  }

  private static SparkPlan forMode(SparkPlan plan) {
    RunMode mode = RunMode.current();
    if (mode == RunMode.IN_PLACE) {
      return HeapAggregates.in(plan);
    }
    return LargeExpressions.outOfWholeStages(
        HoistedLiteral.inFilters(
            mode == RunMode.NATIVE ? NativeCheckpoints.afterComet(plan) : plan));
  }

  private static Rule<SparkPlan> rule(UnaryOperator<SparkPlan> rewrite) {
    return new Rule<>() {
      @Override
      public SparkPlan apply(SparkPlan plan) {
        return rewrite.apply(plan);
      }
    };
  }
}
