package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.warehouse.format.interop.Scala;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.TableFunctionRegistry$;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails if a new Spark renames a rule that is left out, or gives one of them work to do. */
class RuleRunnerTest {
  private static final SessionCatalog CATALOG =
      new SessionCatalog(
          new InMemoryCatalog(new SparkConf(false), new Configuration(false)),
          FunctionRegistry$.MODULE$.builtin(),
          TableFunctionRegistry$.MODULE$.builtin());
  private static final Analyzer ANALYZER = new Analyzer(CATALOG);
  private static final SparkOptimizer OPTIMIZER =
      new SparkOptimizer(ANALYZER.catalogManager(), CATALOG, new ExperimentalMethods());

  @Test
  void everyRuleThatIsLeftOutExists() {
    assertThat(
            Stream.concat(list(ANALYZER.batches()).stream(), list(OPTIMIZER.batches()).stream())
                .flatMap(batch -> Scala.<Rule<LogicalPlan>>list(batch.rules()).stream())
                .map(rule -> RuleRunner.nameOf(rule.getClass())))
        .containsAll(RuleRunner.NEVER_APPLY);
  }

  @Test
  void everyOptionalRuleExistsAndMayBeExcluded() {
    assertThat(
            list(OPTIMIZER.batches()).stream()
                .flatMap(batch -> Scala.<Rule<LogicalPlan>>list(batch.rules()).stream())
                .filter(rule -> !OPTIMIZER.nonExcludableRules().contains(rule.ruleName()))
                .map(rule -> RuleRunner.nameOf(rule.getClass())))
        .containsAll(OptionalRule.NAMES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id % 3, count(DISTINCT id), avg(id) FROM range(9) GROUP BY id % 3 WITH ROLLUP HAVING max(id) > 1",
        "SELECT a.id FROM range(9) a LEFT JOIN range(5) b ON a.id = b.id JOIN range(3) c WHERE c.id < b.id ORDER BY 1 LIMIT 2",
        "SELECT * FROM (SELECT id, rank() OVER (PARTITION BY id % 2 ORDER BY id) r FROM range(9)) WHERE r = 1",
        "SELECT id FROM range(9) a WHERE id NOT IN (SELECT id FROM range(2)) AND id > (SELECT min(b.id) FROM range(4) b WHERE b.id = a.id)",
        "SELECT CAST(id AS STRING) FROM range(9) UNION SELECT upper(word) FROM range(2) LATERAL VIEW explode(split(id, ',')) t AS word"
      })
  void makesThePlanThatCatalystMakesWithAllItsRules(String query) {
    LogicalPlan parsed = CatalystSqlParser$.MODULE$.parsePlan(query);
    LogicalPlan expected =
        OPTIMIZER.execute(ANALYZER.executeAndCheck(parsed, new QueryPlanningTracker(Scala.none())));

    LogicalPlan analyzed = new RuleRunner(ANALYZER.batches()).apply(parsed);
    LogicalPlan actual = new RuleRunner(OPTIMIZER.batches()).apply(analyzed);

    assertThat((Object) actual.canonicalized()).isEqualTo(expected.canonicalized());
  }
}
