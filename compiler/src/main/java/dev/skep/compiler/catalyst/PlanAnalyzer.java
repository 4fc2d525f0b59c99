package dev.skep.compiler.catalyst;

import dev.skep.warehouse.format.interop.Scala;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.analysis.AnalysisContext$;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.DeduplicateRelations$;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.SimpleTableFunctionRegistry;
import org.apache.spark.sql.catalyst.catalog.GlobalTempViewManager;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.AnalysisHelper$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Runs Catalyst's analyser with the functions that one statement can call. */
public final class PlanAnalyzer {
  private static final Configuration NO_FILES = new Configuration(false);
  private static final InMemoryCatalog NO_TABLES =
      new InMemoryCatalog(new SparkConf(false), NO_FILES);

  /** How many levels of subqueries, views and WITH queries are analysed together. */
  private static final int LEVELS_AT_ONCE = 8;

  private final Analyzer analyzer;

  /** A plan, and how many levels at its top are still to be analysed. */
  private record Partial(LogicalPlan plan, int levels) {}

  /**
   * @param resolutions are repeated with Catalyst's own rules until the plan is resolved
   * @param rewrites are applied once, after names and types have been resolved
   */
  public PlanAnalyzer(
      FunctionRegistry functions,
      ZoneId zone,
      List<Rule<LogicalPlan>> resolutions,
      List<Rule<LogicalPlan>> rewrites) {
    analyzer =
        new Analyzer(catalogOf(functions)) {
          private @Nullable Seq<RuleExecutor<LogicalPlan>.Batch> batches;

          /** The batches are cached, because Catalyst asks for them again for each subquery. */
          @Override
          public Seq<RuleExecutor<LogicalPlan>.Batch> batches() {
            if (batches == null) {
              Seq<RuleExecutor<LogicalPlan>.Batch> amended =
                  Scala.seq(
                      Scala.list(super.batches()).stream()
                          .map(
                              batch ->
                                  new Batch(batch.name(), batch.strategy(), amended(batch.rules())))
                          .toList());
              batches =
                  Scala.seqOf(new Batch("Analysis", Once(), Scala.seqOf(new RuleRunner(amended))));
            }
            return batches;
          }

          @Override
          public Seq<Rule<LogicalPlan>> postHocResolutionRules() {
            return Scala.seq(rewrites);
          }

          @Override
          public Seq<Rule<LogicalPlan>> extendedResolutionRules() {
            return Scala.seq(
                Stream.concat(
                        Stream.of(new DeclaredTypes(), new SessionZone(zone)), resolutions.stream())
                    .toList());
          }
        };
  }

  private static Seq<Rule<LogicalPlan>> amended(Seq<Rule<LogicalPlan>> rules) {
    return Scala.seq(
        Scala.<Rule<LogicalPlan>>list(rules).stream()
            .map(rule -> rule instanceof DeduplicateRelations$ ? new NewDuplicates() : rule)
            .toList());
  }

  /** Tables are resolved before analysis, so Spark's catalog has only functions. */
  private static SessionCatalog catalogOf(FunctionRegistry functions) {
    return new SessionCatalog(
        () -> NO_TABLES,
        () -> new GlobalTempViewManager("global_temp"),
        functions,
        new SimpleTableFunctionRegistry(),
        NO_FILES,
        org.apache.spark.sql.catalyst.parser.CatalystSqlParser$.MODULE$,
        org.apache.spark.sql.catalyst.catalog.DummyFunctionResourceLoader$.MODULE$,
        org.apache.spark.sql.catalyst.catalog.DummyFunctionExpressionBuilder$.MODULE$,
        0,
        -1,
        "default");
  }

  public LogicalPlan analyze(LogicalPlan plan) {
    return analyzeAtOnce(withLowerLevelsAnalyzed(plan).plan);
  }

  /**
   * Catalyst takes a few passes over the whole plan to resolve each level, but skips the parts that
   * it has finished. Finishing a long chain from the bottom up keeps the time from being quadratic.
   */
  private Partial withLowerLevelsAnalyzed(LogicalPlan node) {
    if (node.analyzed()) {
      return new Partial(node, 0);
    }
    List<Partial> inputs =
        Plans.children(node).stream().map(this::withLowerLevelsAnalyzed).toList();
    LogicalPlan plan = node.withNewChildren(Scala.seq(inputs.stream().map(Partial::plan).toList()));
    int levels = inputs.stream().mapToInt(Partial::levels).max().orElse(0);
    if (!(node instanceof SubqueryAlias)) {
      return new Partial(plan, levels);
    }
    return levels < LEVELS_AT_ONCE
        ? new Partial(plan, levels + 1)
        : new Partial(Plans.mapChildren(plan, this::analyzeAtOnce), 1);
  }

  private LogicalPlan analyzeAtOnce(LogicalPlan plan) {
    return plan.analyzed()
        ? plan
        : AnalysisContext$.MODULE$.withNewAnalysisContext(
            () ->
                AnalysisHelper$.MODULE$.markInAnalyzer(
                    () -> {
                      LogicalPlan analyzed = analyzer.batches().head().rules().head().apply(plan);
                      analyzer.checkAnalysis(analyzed);
                      return analyzed;
                    }));
  }
}
