package dev.skep.exec.spark.plan;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.compiler.join.EquiJoin;
import dev.skep.compiler.join.JoinPlanner;
import dev.skep.compiler.join.JoinSide;
import dev.skep.compiler.join.NotIn;
import dev.skep.compiler.join.ValueHint;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.LeftSingle$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.HintInfo;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ResolvedHint;
import org.apache.spark.sql.catalyst.plans.logical.SHUFFLE_HASH$;

/**
 * Decides what Spark may hold in memory for a join: only what the compiler chose, and only so much.
 */
public final class BroadcastSides {
  private BroadcastSides() {}

  /**
   * Marks each held side with its allowance, also where a pruning filter repeats it in order to
   * share it.
   */
  static LogicalPlan limited(LogicalPlan plan, long bytes, BroadcastMemory memory) {
    UnaryOperator<LogicalPlan> mark =
        side ->
            new ResolvedHint(
                side,
                new HintInfo(
                    Scala.option(
                        new ValueHint(
                            new BroadcastSideExec.SizeLimit(
                                JoinPlanner.tables(side), bytes, memory)))));
    return plan.transformUpWithSubqueries(
        Scala.<LogicalPlan, LogicalPlan>rewrite(
            LogicalPlan.class,
            node -> {
              if (node instanceof Join join) {
                return JoinSide.heldInMemory(join)
                    .map(held -> held.replace(join, mark.apply(held.of(join))))
                    .orElse(join);
              }
              return node instanceof Filter
                  ? node.mapExpressions(
                      condition ->
                          condition instanceof DynamicPruningSubquery pruning
                                  && pruning.onlyInBroadcast()
                              ? pruning.withNewPlan(mark.apply(pruning.plan()))
                              : condition)
                  : node;
            }));
  }

  static Optional<BroadcastSideExec.SizeLimit> sizeLimit(LogicalPlan node) {
    return node instanceof ResolvedHint hint
        ? ValueHint.valueOf(hint.hints().strategy().get(), BroadcastSideExec.SizeLimit.class)
        : Optional.empty();
  }

  /**
   * Left to itself, Spark broadcasts the list of any NOT IN, the rows of any correlated scalar
   * subquery, and one side of any outer, semi or anti join that has no equality.
   */
  static LogicalPlan withoutOthers(LogicalPlan plan) {
    return plan.transformUpWithSubqueries(
        Scala.<LogicalPlan, Join>rewrite(
            Join.class,
            join ->
                JoinSide.heldInMemory(join).isPresent() || BucketJoin.of(join).isPresent()
                    ? join
                    : shuffled(NotIn.asAntiJoin(join).orElse(join))));
  }

  private static LogicalPlan shuffled(Join join) {
    if (join.joinType() instanceof InnerLike) {
      return join;
    } else if (EquiJoin.of(join).isEmpty()) {
      return Plans.project(Plans.output(join), shuffled(onOneKey(join)));
    }
    return join.joinType().equals(LeftSingle$.MODULE$)
        ? reshaped(join, JoinSide.hinted(join, JoinSide.RIGHT.hint(SHUFFLE_HASH$.MODULE$)))
        : join;
  }

  /**
   * Gives all rows of both sides the same key, so that one task meets them all, as Hive's one
   * reducer does.
   */
  private static Join onOneKey(Join join) {
    Alias left = Expressions.alias(Expressions.literal(0), "one_reducer");
    Alias right = Expressions.alias(Expressions.literal(0), "one_reducer");
    Expression sameKey = new EqualTo(left.toAttribute(), right.toAttribute());
    Expression condition =
        Scala.optional(join.condition())
            .<Expression>map(own -> new And(sameKey, own))
            .orElse(sameKey);
    return reshaped(
        join,
        new Join(
            with(join.left(), left),
            with(join.right(), right),
            join.joinType(),
            Scala.option(condition),
            JoinHint.NONE()));
  }

  private static LogicalPlan with(LogicalPlan input, Alias column) {
    return Plans.project(
        Stream.<Expression>concat(Plans.output(input).stream(), Stream.of(column)).toList(), input);
  }

  /** Keeps the reasons that were noted on the join. */
  private static Join reshaped(Join original, Join changed) {
    changed.copyTagsFrom(original);
    return changed;
  }

  /** The plan with shuffle joins in place of the map joins that hold these tables. */
  public static LogicalPlan released(LogicalPlan plan, String tables) {
    return plan.transformUpWithSubqueries(
        Scala.<LogicalPlan, Join>rewrite(
            Join.class,
            join ->
                JoinSide.heldInMemory(join)
                        .filter(held -> JoinPlanner.tables(held.of(join)).equals(tables))
                        .isPresent()
                    ? JoinPlanner.shuffledAfterAll(join, tables + " outgrew its memory")
                    : join));
  }
}
