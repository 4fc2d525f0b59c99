package dev.skep.compiler.join;

import static dev.skep.warehouse.format.interop.Scala.none;
import static dev.skep.warehouse.format.interop.Scala.seq;
import static dev.skep.warehouse.format.interop.Scala.seqOf;
import static java.util.stream.Collectors.joining;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.scan.TableFileIndex;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.util.Utils;
import scala.collection.immutable.Seq;

/** Marks map joins and adds dynamic partition pruning, telling the operation log of each choice. */
public final class JoinPlanner {
  private final Settings settings;
  private final SizeEstimator sizes;
  private final StatementMonitor monitor;

  public JoinPlanner(Settings settings, SizeEstimator sizes, StatementMonitor monitor) {
    this.settings = settings;
    this.sizes = sizes;
    this.monitor = monitor;
  }

  public LogicalPlan plan(LogicalPlan plan) {
    LogicalPlan planned = Plans.mapChildren(plan, this::plan);
    return planned instanceof Join join ? pruning(mapJoin(join)) : planned;
  }

  private Join mapJoin(Join join) {
    if (!settings.get(JoinSettings.AUTO_MAP_JOIN)) {
      return join;
    }
    // Estimating opens some files, so the side that pruning may spare is looked at last, if at all.
    List<JoinSide> candidates =
        Stream.of(JoinSide.RIGHT, JoinSide.LEFT)
            .filter(side -> side.canBeHeld(join) && !side.isHintedAsStreamed(join))
            .sorted(
                Comparator.comparing((JoinSide side) -> isPrunable(join, side))
                    .thenComparingLong(side -> TableFileIndex.bytesUnder(side.of(join))))
            .toList();
    for (JoinSide side : candidates) {
      long bytes = sizes.bytes(side.of(join));
      if (bytes < settings.get(JoinSettings.MAP_JOIN_SIZE)) {
        monitor.info(
            "Map join: %s, about %s, is held in memory"
                .formatted(tables(side.of(join)), Utils.bytesToString(bytes)));
        return side.hold(join);
      }
    }
    if (!candidates.isEmpty()) {
      monitor.info(
          "Shuffle join of %s: no side that could be held is under %s"
              .formatted(tables(join), JoinSettings.MAP_JOIN_SIZE.key()));
    }
    return join;
  }

  private static boolean isPrunable(Join join, JoinSide side) {
    PruningPushDown trial = new PruningPushDown(line -> {}, IsNotNull::new);
    return EquiJoin.of(join).stream()
        .flatMap(keys -> keys.keys(side).stream())
        .anyMatch(key -> !trial.apply(side.of(join), key).fastEquals(side.of(join)));
  }

  private Join pruning(Join join) {
    Optional<JoinSide> held = JoinSide.heldInMemory(join);
    boolean allJoins = settings.get(JoinSettings.PRUNE_THROUGH_ALL_JOINS);
    Optional<EquiJoin> keys = EquiJoin.of(join);
    if (keys.isEmpty()
        || !(allJoins
            || (held.isPresent() && settings.get(JoinSettings.PRUNE_THROUGH_MAP_JOINS)))) {
      return join;
    }
    JoinSide source =
        held.orElseGet(
            () ->
                TableFileIndex.bytesUnder(join.left()) < TableFileIndex.bytesUnder(join.right())
                    ? JoinSide.LEFT
                    : JoinSide.RIGHT);
    JoinSide target = source.other();
    // Without a broadcast to reuse, the source runs twice and must give the same keys both times.
    if (target.keepsUnmatched(join) || (held.isEmpty() && !source.of(join).deterministic())) {
      return join;
    }
    LogicalPlan pruned = target.of(join);
    List<Expression> sourceKeys = keys.get().keys(source);
    for (int index = 0; index < sourceKeys.size(); index++) {
      Seq<Object> position = seqOf(index);
      pruned =
          new PruningPushDown(
                  monitor::info,
                  key ->
                      new DynamicPruningSubquery(
                          key,
                          source.of(join),
                          seq(sourceKeys),
                          position,
                          held.isPresent(),
                          NamedExpression.newExprId(),
                          none()))
              .apply(pruned, keys.get().keys(target).get(index));
    }
    return target.replace(join, pruned);
  }

  /** Names the tables that a plan reads, for the log. */
  public static String tables(LogicalPlan plan) {
    String names =
        Plans.nodes(plan)
            .flatMap(node -> TableFileIndex.of(node).stream())
            .map(TableFileIndex::toString)
            .distinct()
            .collect(joining(" with "));
    return names.isEmpty() ? "a constant input" : names;
  }
}
