package dev.skep.compiler.engine;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.scan.ScanSummary;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/**
 * Everything that an engine needs for one run of a statement's plans.
 *
 * @param spark the session that the plans were compiled in
 * @param hadoopConf shared with other statements, so not to be changed
 * @param scratch a directory, not yet created, that is deleted with the statement
 */
public record Execution(
    String queryId,
    List<Step> steps,
    SparkSession spark,
    Settings settings,
    Configuration hadoopConf,
    Path scratch,
    StatementMonitor monitor) {
  /** An optimised plan, and where its rows go. */
  public record Step(LogicalPlan query, TaskOutput output) {}

  /** The scans of tables, those of subqueries included. */
  public Stream<ScanSummary> scans() {
    return steps.stream()
        .flatMap(step -> Plans.nodesWithSubqueries(step.query()))
        .flatMap(node -> ScanSummary.of(node).stream());
  }
}
