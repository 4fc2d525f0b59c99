package dev.skep.exec.spark.plan;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.scan.FilteredScan;
import dev.skep.compiler.scan.ScanColumns;
import dev.skep.compiler.scan.ScanSummary;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.warehouse.format.interop.Scala;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.DynamicPruningSubquery;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StringType;

/**
 * Spark collects every distinct key of a pruning source in the driver. This keeps only the keys
 * that some partition has, if the source is large and no map join limits it.
 *
 * <pre>
 * Filter(day IN keys of source, scan of three days)
 * Filter(day IN keys of Filter(key IN (the three days), source), scan of three days)
 * </pre>
 */
final class PruningKeys {
  private static final long MANY_ROWS = 500_000;

  private PruningKeys() {}

  static LogicalPlan bounded(LogicalPlan plan) {
    return plan.transformUpWithSubqueries(
        Scala.<LogicalPlan, Filter>rewrite(
            Filter.class,
            filter ->
                filter.transformExpressionsUp(
                    Scala.<Expression, DynamicPruningSubquery>rewrite(
                        DynamicPruningSubquery.class, pruning -> bounded(pruning, filter)))));
  }

  private static Expression bounded(DynamicPruningSubquery pruning, Filter filter) {
    if (pruning.onlyInBroadcast()
        || !hasManyRows(pruning.plan())
        || !isExact(pruning.pruningKey())) {
      return pruning;
    }
    Expression sourceKey =
        pruning.buildKeys().apply((Integer) pruning.broadcastKeyIndices().head());
    return FilteredScan.of(filter)
        .flatMap(scan -> partitionKeys(scan, pruning.pruningKey()))
        .<Expression>map(
            keys ->
                pruning.withNewPlan(
                    new Filter(new InSet(sourceKey, Scala.seq(keys).toSet()), pruning.plan())))
        .orElse(pruning);
  }

  private static boolean hasManyRows(LogicalPlan source) {
    return Plans.nodes(source)
            .flatMap(node -> ScanSummary.of(node).stream())
            .mapToLong(ScanSummary::estimatedRows)
            .sum()
        > MANY_ROWS;
  }

  /** Whether values that a join takes as equal are also equal as objects. */
  private static boolean isExact(Expression key) {
    DataType type = key.dataType();
    return type instanceof IntegralType || type instanceof StringType || type instanceof DateType;
  }

  private static Optional<List<Object>> partitionKeys(FilteredScan scan, Expression key) {
    Expression bound = Expressions.bind(key, ScanColumns.of(scan).partitionColumns());
    return TableFileIndex.of(scan.relation())
        .map(
            index ->
                index.partitionRows().stream().map(bound::eval).filter(Objects::nonNull).toList());
  }
}
