package dev.skep.compiler.catalyst;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** Catalyst's optimiser, with the rules that a session has not excluded. */
public final class PlanOptimizer {
  private static final int MAX_SESSIONS = 100;

  /**
   * The rules are cached for each session, whose settings never change. Catalyst would build the
   * list again for each plan.
   */
  private static final PerSessionCache<SparkSession, RuleRunner> RULES =
      new PerSessionCache<>(
          MAX_SESSIONS,
          spark -> spark,
          spark -> new RuleRunner(new AmendedOptimizer(spark.sessionState()).batches()));

  private PlanOptimizer() {}

  /** Optimises a plan. The session must be the calling thread's active one. */
  public static LogicalPlan optimize(SparkSession spark, LogicalPlan analyzed) {
    return RULES.get(spark).apply(analyzed);
  }
}
