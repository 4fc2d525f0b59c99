package dev.skep.compiler.catalyst;

import com.google.common.collect.MapMaker;
import dev.skep.api.runtime.CurrentStatement;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;

/**
 * A rule that only makes a query faster, and whose own cost can be far out of proportion to the
 * plan. If it takes too many steps, the statement does without it. Steps are counted and not timed,
 * so a statement gets the same plan on a busy server.
 */
final class OptionalRule extends Rule<LogicalPlan> {
  /**
   * The first four derive constraints, whose number doubles with each renamed column that one
   * condition names. The others copy or compare the parts of a condition with each other.
   */
  static final Set<String> NAMES =
      Set.of(
          "InferFiltersFromConstraints",
          "InferFiltersFromGenerate",
          "PruneFilters",
          "EliminateOuterJoin",
          "ConstantPropagation",
          "PushExtraPredicateThroughJoin",
          "PushFoldableIntoBranches");

  private static final long FREE_STEPS = 1_000_000;
  private static final long STEPS_PER_NODE = 20;
  private static final long MOST_NODES = 1_000_000;

  private final Rule<LogicalPlan> rule;

  /** The optimiser repeats its rules, and must not pay for the same failure in every round. */
  private final Set<CurrentStatement> abandonedBy =
      Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  private static final class TooManySteps extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  OptionalRule(Rule<LogicalPlan> rule) {
    this.rule = rule;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    Optional<CurrentStatement> statement = CurrentStatement.find();
    if (statement.filter(abandonedBy::contains).isPresent()) {
      return plan;
    }
    CatalystSteps steps = CatalystSteps.ofThread();
    try {
      return steps.checking(new Allowance(steps, plan)::check, () -> rule.apply(plan));
    } catch (TooManySteps e) {
      statement.ifPresent(abandonedBy::add);
      return plan;
    }
  }

  /** The steps of one application. The plan is measured only once the free steps are used up. */
  private static final class Allowance {
    private final CatalystSteps steps;
    private final LogicalPlan plan;
    private long end;
    private boolean isMeasured;

    Allowance(CatalystSteps steps, LogicalPlan plan) {
      this.steps = steps;
      this.plan = plan;
      this.end = steps.taken() + FREE_STEPS;
    }

    void check() {
      if (steps.taken() <= end) {
        return;
      } else if (isMeasured) {
        throw new TooManySteps();
      }
      isMeasured = true;
      end += STEPS_PER_NODE * TreeSize.upTo(plan, MOST_NODES);
    }
  }
}
