package dev.skep.compiler.join;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.api.catalog.TableName;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.TreeSize;
import dev.skep.compiler.scan.ScanSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.InnerLike;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import scala.collection.immutable.Seq;

/**
 * Follows a join key down to the scans whose partition columns it is computed from, and puts a
 * pruning filter on each. It passes only operators for which dropping input rows by that key drops
 * exactly the output rows with that key.
 */
final class PruningPushDown {
  /** A key can double with each projection that is written into it. */
  private static final int MAX_KEY_NODES = 1000;

  private final Consumer<String> pruned;
  private final UnaryOperator<Expression> filter;

  /**
   * @param pruned is told each column that gets a filter, as {@code db@table.column}
   * @param filter makes the filter for the key as a scan knows it
   */
  PruningPushDown(Consumer<String> pruned, UnaryOperator<Expression> filter) {
    this.pruned = pruned;
    this.filter = filter;
  }

  /** Whether there is any scan that the key would prune. */
  static boolean reaches(LogicalPlan plan, Expression key) {
    List<String> columns = new ArrayList<>();
    new PruningPushDown(columns::add, IsNotNull::new).apply(plan, key);
    return !columns.isEmpty();
  }

  LogicalPlan apply(LogicalPlan plan, Expression key) {
    if (TreeSize.exceeds(key, MAX_KEY_NODES)
        || !key.deterministic()
        || key.references().isEmpty()
        || SubqueryExpression.hasSubquery(key)) {
      return plan;
    }
    Optional<ScanSummary> scan = ScanSummary.of(plan);
    if (scan.isPresent()) {
      return atScan(plan, scan.get(), key);
    } else if (plan instanceof Filter) {
      return Plans.mapChildren(plan, child -> apply(child, key));
    } else if (plan instanceof Project project) {
      return Plans.mapChildren(plan, child -> apply(child, inlined(key, project.projectList())));
    } else if (plan instanceof Aggregate aggregate) {
      Expression below = inlined(key, aggregate.aggregateExpressions());
      boolean onGroups =
          !below.exists(AggregateExpression.class::isInstance)
              && list(below.references()).stream()
                  .allMatch(
                      column -> aggregate.groupingExpressions().exists(column::semanticEquals));
      return onGroups ? Plans.mapChildren(plan, child -> apply(child, below)) : plan;
    } else if (plan instanceof Union) {
      List<ExprId> positions = Plans.output(plan).stream().map(Attribute::exprId).toList();
      return Plans.mapChildren(
          plan,
          child ->
              apply(
                  child,
                  Expressions.substitute(
                      key, column -> Plans.output(child).get(positions.indexOf(column.exprId())))));
    }
    return plan instanceof Join join ? throughJoin(join, key) : plan;
  }

  private LogicalPlan atScan(LogicalPlan scan, ScanSummary summary, Expression key) {
    List<String> columns = list(key.references()).stream().map(Attribute::name).sorted().toList();
    if (summary.partitionCount() < 2 || !summary.partitionKeys().containsAll(columns)) {
      return scan;
    }
    TableName table = summary.table().name();
    columns.forEach(
        column -> pruned.accept("%s@%s.%s".formatted(table.database(), table.table(), column)));
    return new Filter(filter.apply(key), scan);
  }

  /**
   * Pushes the filter into the join's inputs. A broadcast side is left unchanged, because other
   * pruning filters reuse its broadcast and find it by comparing plans.
   */
  private LogicalPlan throughJoin(Join join, Expression key) {
    for (JoinSide side : JoinSide.values()) {
      boolean paddedWithNulls = side.other().keepsUnmatched(join);
      if (key.references().subsetOf(side.of(join).outputSet()) && !paddedWithNulls) {
        Join narrowed = into(join, side, key);
        return onOtherSide(join, side, key)
            .map(equal -> into(narrowed, side.other(), equal))
            .orElse(narrowed);
      }
    }
    return join;
  }

  private Join into(Join join, JoinSide side, Expression key) {
    return JoinSide.heldInMemory(join).equals(Optional.of(side))
        ? join
        : side.replace(join, apply(side.of(join), key));
  }

  /**
   * Returns the key of the other side that an inner join equates with this one. That side can be
   * pruned too, since its pruned rows could only match rows that are pruned here.
   */
  private static Optional<Expression> onOtherSide(Join join, JoinSide side, Expression key) {
    return EquiJoin.of(join)
        .filter(keys -> join.joinType() instanceof InnerLike)
        .flatMap(
            keys ->
                IntStream.range(0, keys.keys(side).size())
                    .filter(index -> keys.keys(side).get(index).semanticEquals(key))
                    .mapToObj(keys.keys(side.other())::get)
                    .findFirst());
  }

  private static Expression inlined(Expression key, Seq<NamedExpression> definitions) {
    Map<ExprId, Expression> aliases = new HashMap<>();
    for (NamedExpression definition : list(definitions)) {
      if (definition instanceof Alias alias) {
        aliases.put(alias.exprId(), alias.child());
      }
    }
    return Expressions.substitute(key, column -> aliases.get(column.exprId()));
  }
}
