package dev.skep.compiler.join;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.scan.ScanSummary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Reorders inner joins so that those which remove rows come first. If a table is estimated to match
 * only some rows of a larger neighbour, the two are joined before anything else, starting with the
 * most selective table. In a snowflake schema this also joins a chain of dimension tables into one
 * input, whose keys can then prune the fact table's partitions.
 *
 * <p>{@code (sales JOIN returns) JOIN days JOIN months}, with a filter on {@code months}, becomes
 * {@code (sales JOIN (days JOIN months)) JOIN returns}. All else stays in the written order, since
 * an estimate cannot tell which other equalities multiply rows.
 */
final class JoinOrder {
  private static final int MIN_INPUTS = 3;

  private final Settings settings;
  private final SizeEstimator sizes;

  JoinOrder(Settings settings, SizeEstimator sizes) {
    this.settings = settings;
    this.sizes = sizes;
  }

  /** An input, with the inputs that are joined to it first. */
  private static final class Cluster {
    private final LogicalPlan plan;
    private final List<JoinGraph.Edge> edges;
    private final List<Cluster> attached = new ArrayList<>();
    private boolean isRoot = true;

    /** The selectivity of the join: the fraction of the parent's rows that remain. */
    private double keeps = 1;

    Cluster(LogicalPlan plan, List<JoinGraph.Edge> edges) {
      this.plan = plan;
      this.edges = edges;
    }
  }

  LogicalPlan apply(LogicalPlan plan) {
    if (!settings.get(JoinSettings.REORDER)) {
      return plan;
    } else if (!JoinGraph.spans(plan)) {
      return Plans.mapChildren(plan, this::apply);
    }
    LogicalPlan tree = withOrderedInputs(plan);
    JoinGraph graph = JoinGraph.of(tree);
    if (graph.inputs().size() < MIN_INPUTS) {
      return tree;
    }
    List<List<JoinGraph.Edge>> edges = graph.edges();
    List<Cluster> clusters =
        IntStream.range(0, edges.size())
            .mapToObj(input -> new Cluster(graph.inputs().get(input), edges.get(input)))
            .toList();
    boolean changed = false;
    while (attachOne(clusters)) {
      changed = true;
    }
    return changed ? rebuilt(graph, clusters, tree) : tree;
  }

  private LogicalPlan withOrderedInputs(LogicalPlan node) {
    return JoinGraph.spans(node) ? Plans.mapChildren(node, this::withOrderedInputs) : apply(node);
  }

  /**
   * Attaches one table to a neighbour, and returns false if none is left to attach. Tables with the
   * fewest neighbours go first, so that a chain of dimensions is complete before it is attached.
   */
  private boolean attachOne(List<Cluster> clusters) {
    List<Cluster> tables =
        clusters.stream()
            .filter(
                cluster ->
                    cluster.isRoot && ScanSummary.of(SourceColumn.base(cluster.plan)).isPresent())
            .sorted(
                Comparator.comparingLong(
                        (Cluster cluster) ->
                            openEdges(cluster, clusters)
                                .map(JoinGraph.Edge::other)
                                .distinct()
                                .count())
                    .thenComparingDouble(this::unfilteredRows))
            .toList();
    for (Cluster table : tables) {
      CurrentStatement.checkpoint();
      Optional<JoinGraph.Edge> best =
          openEdges(table, clusters)
              .filter(edge -> outranks(clusters.get(edge.other()), table, edge, clusters))
              .max(Comparator.comparingDouble(edge -> unfilteredRows(clusters.get(edge.other()))));
      if (best.isPresent()) {
        Cluster parent = clusters.get(best.get().other());
        table.keeps = keeps(table, best.get(), parent);
        if (table.keeps < 1) {
          table.isRoot = false;
          parent.attached.add(table);
          return true;
        }
      }
    }
    return false;
  }

  private static Stream<JoinGraph.Edge> openEdges(Cluster cluster, List<Cluster> clusters) {
    return cluster.edges.stream().filter(edge -> clusters.get(edge.other()).isRoot);
  }

  /**
   * Whether the table should be attached to the neighbour. A neighbour that may take part in a
   * bucket join gets no attachments, because another join below it would rule that out.
   */
  private boolean outranks(
      Cluster neighbour, Cluster table, JoinGraph.Edge edge, List<Cluster> clusters) {
    if (JoinSettings.wantsBucketJoins(settings)
        && ScanSummary.of(SourceColumn.base(neighbour.plan))
            .filter(scan -> scan.table().storage().bucketing() != null)
            .isPresent()) {
      return false;
    }
    boolean leadsToPruning =
        PruningPushDown.reaches(neighbour.plan, edge.otherKey())
            || openEdges(neighbour, clusters)
                .anyMatch(
                    onward ->
                        PruningPushDown.reaches(
                            clusters.get(onward.other()).plan, onward.otherKey()));
    if (ScanSummary.mayBePrunedUnder(table.plan) && !ScanSummary.mayBePrunedUnder(neighbour.plan)) {
      return false;
    }
    return unfilteredRows(neighbour) > unfilteredRows(table)
        || (leadsToPruning && sizes.bytes(table.plan) < settings.get(JoinSettings.MAP_JOIN_SIZE));
  }

  /**
   * Estimates the fraction of the parent's rows that match the table. Without statistics, the
   * table's key is assumed to be unique and to include every value of the parent's key.
   */
  private double keeps(Cluster table, JoinGraph.Edge edge, Cluster parent) {
    double values =
        Math.max(
            sizes.columns().distinct(table.plan, edge.key()).orElse(unfilteredRows(table)),
            sizes.columns().distinct(parent.plan, edge.otherKey()).orElse(1.0));
    return table.attached.stream()
        .mapToDouble(arm -> arm.keeps)
        .reduce(sizes.rows(table.plan) / values, (first, second) -> first * second);
  }

  private double unfilteredRows(Cluster cluster) {
    return sizes.rows(SourceColumn.base(cluster.plan));
  }

  private static LogicalPlan rebuilt(JoinGraph graph, List<Cluster> clusters, LogicalPlan tree) {
    List<LogicalPlan> waiting = new ArrayList<>();
    clusters.stream()
        .filter(cluster -> cluster.isRoot)
        .forEach(root -> waiting.add(joined(root, graph, tree.outputSet())));
    LogicalPlan result = waiting.remove(0);
    while (!waiting.isEmpty()) {
      LogicalPlan left = result;
      int next =
          IntStream.range(0, waiting.size())
              .filter(index -> graph.connects(left, waiting.get(index)))
              .findFirst()
              .orElse(0);
      result = graph.join(left, waiting.remove(next), tree.outputSet());
    }
    return Plans.project(
        Plans.output(tree), result instanceof Project project ? project.child() : result);
  }

  private static LogicalPlan joined(Cluster cluster, JoinGraph graph, AttributeSet wanted) {
    LogicalPlan result = cluster.plan;
    for (Cluster arm :
        cluster.attached.stream()
            .sorted(Comparator.comparingDouble(member -> member.keeps))
            .toList()) {
      result = graph.join(result, joined(arm, graph, wanted), wanted);
    }
    return result;
  }
}
