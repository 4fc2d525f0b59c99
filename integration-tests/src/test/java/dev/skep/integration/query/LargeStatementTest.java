package dev.skep.integration.query;

import static dev.skep.integration.query.LargeShape.chain;
import static dev.skep.integration.query.LargeShape.each;
import static dev.skep.integration.query.LargeShape.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import dev.skep.integration.conformance.Route;
import dev.skep.session.operation.Operation;
import dev.skep.warehouse.format.interop.Scala;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.metrics.source.CodegenMetrics;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Generated SQL runs, or else is refused or stopped with no harm to other statements. */
@Tag(QueryRunner.TAG)
@Tag("slow")
class LargeStatementTest {
  private static QuerySession sql;
  private static QuerySession other;

  @BeforeAll
  static void createTable() {
    sql = QueryRunner.shared().connectToNewDatabase();
    LargeShape.TABLE.forEach(sql::execute);
    other = QueryRunner.shared().connectAs("other");
    other.execute(
        "USE " + sql.value("SELECT current_database()"),
        "SET hive.query.results.cache.enabled=false");
  }

  @AfterEach
  void resetSession() {
    sql.execute("RESET", "DROP TEMPORARY MACRO IF EXISTS m");
  }

  @AfterAll
  static void disconnect() {
    sql.close();
    other.close();
  }

  @ParameterizedTest
  @EnumSource
  void eachShapeRunsAtItsFullSize(LargeShape shape) {
    assertThat(answer(shape, shape.size)).isEqualTo("2");
  }

  @ParameterizedTest
  @EnumSource(names = "DEFAULT", mode = EnumSource.Mode.EXCLUDE)
  void shapesThatCouldDoubleAtEachLevelRunOnEveryRoute(Route route) {
    route.settings().forEach(setting -> sql.execute("SET " + setting));

    for (LargeShape shape :
        List.of(
            LargeShape.WITH_CHAIN,
            LargeShape.WITH_CHAIN_OF_SINGLE_USES,
            LargeShape.JOIN_ON_CHAIN,
            LargeShape.NULLIF_AS_KEY,
            LargeShape.MACRO_IN_MACRO)) {
      assertThat(answer(shape, 40)).as(shape.name()).isEqualTo("2");
    }
    anotherUsersJobSucceeds();
  }

  @ParameterizedTest
  @EnumSource(names = {"WITH_CHAIN", "WITH_CHAIN_OF_FILTERS", "SEMI_JOIN_ON_CHAIN", "NULLIF"})
  void thePlanGrowsInProportionToTheText(LargeShape shape) {
    assertThat(explained(shape.statements(40).get(0)).length())
        .isLessThan(3 * explained(shape.statements(20).get(0)).length());
  }

  @ParameterizedTest
  @EnumSource(names = {"DISTRIBUTED", "COMET"})
  void theSmallBranchesOfAUnionShareTasks(Route route) {
    route.settings().forEach(setting -> sql.execute("SET " + setting));
    String branches =
        each(
            120,
            " UNION ALL ",
            i ->
                i == 70
                    ? "SELECT a.k FROM t a JOIN t b ON a.k = b.k"
                    : "SELECT k FROM t WHERE x = " + i % 3);

    assertThat(sql.rows("SELECT k, count(*) FROM (%s) u GROUP BY k".formatted(branches)))
        .containsExactlyInAnyOrder("1 | 40", "2 | 41", "3 | 1");
  }

  @Test
  void expressionsThatAreTooLargeForOneMethodRun() {
    Route.DISTRIBUTED.settings().forEach(setting -> sql.execute("SET " + setting));

    assertThat(answer(LargeShape.WITH_CHAIN, 150)).isEqualTo("2");
    assertThat(answer(LargeShape.WHENS, 1000)).isEqualTo("2");
    assertThat(answer(LargeShape.ORS, 13_000)).isEqualTo("2");
  }

  @Test
  void theOtherConjunctsStillPrunePartitions() {
    String query = chain(30, step()) + "SELECT k FROM c30 WHERE x > 0 AND p + 1 = 2";

    assertThat(sql.value("EXPLAIN DEPENDENCY " + query)).contains("p=1").doesNotContain("p=2");
    assertThat(sql.rows(query)).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aConditionPrunesPartitionsBelowHundredsOfFilters() {
    String query = chain(320, step() + " WHERE x > 1") + "SELECT k FROM c320 WHERE p = 1";

    assertThat(sql.value("EXPLAIN DEPENDENCY " + query)).contains("p=1").doesNotContain("p=2");
  }

  @Test
  void aLargeConditionOnAComputedPartitionColumnStillPrunes() {
    String query =
        "SELECT k FROM (SELECT k, p * p q FROM t) s WHERE "
            + each(1000, " OR ", i -> "q = " + (4 * i));

    assertThat(sql.value("EXPLAIN DEPENDENCY " + query)).contains("p=2").doesNotContain("p=1");
  }

  @Test
  void anArgumentThatIsComputedOnceKeepsItsType() {
    String large = "CAST(%s AS VARCHAR(7))".formatted(each(200, " + ", i -> "k"));
    sql.execute("CREATE VIEW typed AS SELECT nullif(%s, '200') v FROM t".formatted(large));

    assertThat(sql.rows("DESCRIBE typed").get(0)).contains("varchar(7)");
    assertThat(sql.rows("SELECT * FROM typed")).containsExactlyInAnyOrder("NULL", "400", "600");
  }

  @Test
  void anArgumentThatIsComputedOnceIsComputedOnlyInItsBranch() {
    String failing = "if(assert_true(k < 2) IS NULL, %s, 0)".formatted(each(200, " + ", i -> "k"));
    sql.execute("CREATE TEMPORARY MACRO m(a INT, b INT) if(a = 1, b + b, a)");

    assertThat(sql.rows("SELECT m(k, %s) FROM t".formatted(failing)))
        .containsExactlyInAnyOrder("400", "2", "3");
  }

  @Test
  void aConstantThatIsComputedOnceIsStillFolded() {
    String constant = "nullif(nullif(%s, 0), 1)".formatted(each(200, " + ", i -> "1"));

    assertThat(explained("SELECT k FROM t WHERE x = " + constant)).contains("(x=200)");
  }

  @ParameterizedTest
  @EnumSource
  void whatIsTooLargeForGeneratedCodeIsInterpreted(Route route) {
    route.settings().forEach(setting -> sql.execute("SET " + setting));
    String large =
        "CASE %s END".formatted(each(5100, " ", i -> "WHEN a.x = %d THEN %1$d".formatted(i)));
    long compiledBefore = CodegenMetrics.METRIC_SOURCE_CODE_SIZE().getSnapshot().getMax();

    assertThat(sql.value("SELECT %1$s, k FROM t a WHERE %1$s = 2".formatted(large)))
        .isEqualTo("2 | 2");
    assertThat(sql.rows("SELECT p, sum(%s) FROM t a GROUP BY p".formatted(large)))
        .containsExactlyInAnyOrder("1 | 3", "2 | 3");
    assertThat(
            sql.value(
                "SELECT count(*) FROM t a JOIN t b ON a.p = b.p AND %s < b.k".formatted(large)))
        .isEqualTo("1");
    assertThat(CodegenMetrics.METRIC_SOURCE_CODE_SIZE().getSnapshot().getMax())
        .isLessThanOrEqualTo(Math.max(compiledBefore, 200_000));
  }

  @Test
  void aFailureHookGetsTheLineageOfAStatementThatWasCancelled() {
    sql.execute(
        "SET hive.exec.failure.hooks=org.apache.hadoop.hive.ql.hooks.LineageLogger",
        "CREATE TABLE traced (x INT)");
    Operation insert =
        sql.start(
            "INSERT INTO traced SELECT x FROM (%s SELECT * FROM c20) s WHERE repeat('a', 60 + k) RLIKE '(.*a){25}x'"
                .formatted(chain(20, step())));
    await().atMost(Duration.ofMinutes(1)).until(() -> insert.trace().mode().isPresent());

    insert.cancel();

    await().atMost(Duration.ofMinutes(1)).until(() -> !insert.isStopping());
    assertThat(insert.log().newest(Integer.MAX_VALUE)).contains("\"edges\"");
  }

  @Test
  void growthThatCannotBeAvoidedIsRefused() {
    String twice = "SELECT k FROM %1$s UNION ALL SELECT k FROM %1$s";
    assertThat(sql.error(chain(40, twice) + "SELECT * FROM c40"))
        .hasMessageContaining("more than 10000 tables, subqueries");

    sql.execute("CREATE TEMPORARY MACRO twice0(a INT) a");
    for (int level = 1; level <= 8; level++) {
      sql.execute(
          "CREATE TEMPORARY MACRO twice%d(a INT) twice%2$d(a) + twice%2$d(a + 1)"
              .formatted(level, level - 1));
    }
    assertThat(sql.error("SELECT " + each(50, ", ", i -> "twice8(%d)".formatted(i))))
        .hasMessageContaining("and calls of macros");
    anotherUsersJobSucceeds();
  }

  @Test
  void aPlanPastTheStatementsMemoryIsRefused() {
    String wide = "WITH w AS (SELECT %s FROM t) ".formatted(each(20_000, ", ", i -> "k c" + i));

    SkepException error = sql.error(wide + each(3000, " UNION ALL ", i -> "SELECT c1 FROM w"));

    assertThat(error).hasMessageContaining("Not enough memory for compiling the statement");
    anotherUsersJobSucceeds();
  }

  @Test
  void theTimeoutEndsCompiling() {
    sql.execute("SET hive.query.timeout.seconds=2");
    String endless =
        chain(3000, step()) + "SELECT k FROM c3000 WHERE repeat('a', 60) RLIKE '(.*a){25}x'";

    assertThat(sql.error(endless).code()).isEqualTo(ErrorCode.TIMED_OUT);

    await().until(() -> !isAnyThreadCompiling());
    anotherUsersJobSucceeds();
  }

  /** Fails if a new Spark stops reading the source position at each step. */
  @Test
  void aCancelEndsASingleRule() {
    Expression shared = Literal.TrueLiteral();
    for (int level = 0; level < 20; level++) {
      shared = new Or(shared, shared);
    }
    Expression millionLeaves = shared;
    Cancellation cancellation = new Cancellation();
    AtomicInteger visits = new AtomicInteger();

    assertThatThrownBy(
            () ->
                new CurrentStatement(cancellation)
                    .call(
                        () ->
                            millionLeaves.transformUp(
                                Scala.<Expression, Literal>rewrite(
                                    Literal.class,
                                    leaf -> {
                                      visits.incrementAndGet();
                                      cancellation.cancel();
                                      return leaf;
                                    }))))
        .hasMessageContaining("cancelled");
    assertThat(visits).hasValueLessThan(1000);
  }

  @Test
  void aCancelLetsAClassFinishItsInitialiser() {
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();

    assertThat(new CurrentStatement(cancellation).call(() -> Constants.TEXT)).endsWith("1000");
  }

  private static final class Constants {
    static final String TEXT = each(1000, ",", i -> Expressions.literal(i).value().toString());
  }

  private static String answer(LargeShape shape, int size) {
    List<String> statements = shape.statements(size);
    statements.subList(0, statements.size() - 1).forEach(sql::execute);
    return sql.value(statements.get(statements.size() - 1));
  }

  private static String explained(String query) {
    return String.join("", sql.rows("EXPLAIN " + query)).replace(" ", "");
  }

  private static void anotherUsersJobSucceeds() {
    assertThat(other.rows("SELECT count(*) FROM t GROUP BY p")).containsExactlyInAnyOrder("1", "2");
  }

  private static boolean isAnyThreadCompiling() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getMethodName().equals("compiling"));
  }
}
