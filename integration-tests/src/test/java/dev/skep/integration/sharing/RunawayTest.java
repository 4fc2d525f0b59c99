package dev.skep.integration.sharing;

import static dev.skep.integration.conformance.Route.COMET;
import static dev.skep.integration.conformance.Route.DEFAULT;
import static dev.skep.integration.conformance.Route.DISTRIBUTED;
import static dev.skep.integration.conformance.Route.MR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.skep.integration.QueryRunner;
import dev.skep.integration.QuerySession;
import dev.skep.integration.conformance.Route;
import dev.skep.session.operation.Operation;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Statements that would run for hours. No time is asserted: if one did not stop, or did not let
 * others through, the test would not end.
 */
@Tag(QueryRunner.TAG)
@Tag("slow")
class RunawayTest {
  private static final Duration WELL_UNDER_WAY = Duration.ofMillis(700);
  private static final String CROSS_JOIN =
      "SELECT count(*) FROM many a, many b, many c WHERE a.n + b.n + c.n < 0";
  private static final String ONE_KEY_JOIN =
      "SELECT sum(a.n + b.n + c.n) FROM many a JOIN many b ON a.k = b.k JOIN many c ON b.k = c.k";
  private static final String NO_PAIR_JOIN =
      "SELECT count(*) FROM many a LEFT JOIN many b ON a.k = b.k AND a.n + b.n < 0";
  private static final String BACKTRACKING = "SELECT n FROM few WHERE s RLIKE '(.*a){25}x'";

  private final List<QuerySession> sessions = new ArrayList<>();

  @BeforeAll
  static void createTables() {
    try (QuerySession sql = QueryRunner.shared().connect()) {
      sql.execute(
          "CREATE DATABASE runaway",
          "USE runaway",
          "CREATE TABLE many STORED AS PARQUET AS SELECT n, 1 AS k, repeat('a', 60) AS s"
              + " FROM (SELECT posexplode(split(space(199999), ' ')) AS (n, blank)) t",
          "CREATE TABLE few STORED AS PARQUET AS SELECT * FROM many WHERE n < 10",
          "CREATE TABLE lines AS SELECT s FROM few",
          "ALTER TABLE lines SET SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'"
              + " WITH SERDEPROPERTIES ('input.regex' = '((?:.*a){25}x)')");
    }
  }

  @AfterEach
  void endEverything() {
    Stubborn.released = true;
    sessions.forEach(QuerySession::close);
    Stubborn.released = false;
  }

  static Stream<Arguments> runaways() {
    String large = "repeat(s, 50000)";
    return Stream.of(
        arguments(DISTRIBUTED, CROSS_JOIN),
        arguments(COMET, CROSS_JOIN),
        arguments(MR, CROSS_JOIN),
        arguments(DISTRIBUTED, ONE_KEY_JOIN),
        arguments(DISTRIBUTED, "SET hive.auto.convert.join=false;" + ONE_KEY_JOIN),
        arguments(COMET, ONE_KEY_JOIN),
        arguments(COMET, "SET hive.auto.convert.join=false;" + ONE_KEY_JOIN),
        arguments(COMET, NO_PAIR_JOIN),
        arguments(COMET, "SET hive.auto.convert.join=false;" + NO_PAIR_JOIN),
        arguments(DISTRIBUTED, "SELECT n FROM few WHERE n > (" + CROSS_JOIN + ")"),
        arguments(MR, "SET hive.auto.convert.join=false;" + ONE_KEY_JOIN),
        arguments(
            DISTRIBUTED,
            "SELECT sum(x) FROM (SELECT max(n * k) OVER"
                + " (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) x FROM many) t"),
        arguments(
            DISTRIBUTED,
            "SELECT count(*) FROM many LATERAL VIEW explode(split(space(n + 9999), ' ')) a AS x"
                + " LATERAL VIEW explode(split(space(n + 9999), ' ')) b AS y"),
        arguments(DEFAULT, BACKTRACKING),
        arguments(DEFAULT, "SELECT max(regexp_replace(s, '(.*a){25}x', '')) FROM few"),
        arguments(COMET, BACKTRACKING),
        arguments(MR, BACKTRACKING),
        arguments(DEFAULT, "SELECT split(s, '(.*a){25}x') FROM few"),
        arguments(DEFAULT, "SELECT * FROM lines"),
        arguments(
            DEFAULT,
            "SELECT %1$s LIKE concat('%%', %2$s, 'b%%') FROM few"
                .formatted(large, "repeat(s, 9999)")),
        arguments(DEFAULT, "SELECT levenshtein(%1$s, upper(%1$s)) FROM few".formatted(large)),
        arguments(
            DEFAULT, "SELECT instr(repeat(s, 99999), concat(%s, 'b')) FROM few".formatted(large)));
  }

  @ParameterizedTest
  @MethodSource("runaways")
  void aCancelEndsTheWork(Route route, String script) {
    Operation runaway = start(route, script);
    awaitComputing(runaway);

    runaway.cancel();

    patiently().until(() -> !runaway.isStopping());
    assertAnotherUsersJobRuns(DISTRIBUTED);
  }

  @Test
  void aCancelWakesAFunctionThatSleepsWithNoJob() {
    Operation sleeper = start(DEFAULT, "SELECT reflect('java.lang.Thread', 'sleep', 36000000L)");
    patiently().until(() -> sleeper.trace().mode().isPresent());

    sleeper.cancel();

    patiently().until(() -> !sleeper.isStopping());
  }

  @Test
  void shortQueriesGetThroughBesideTwelveLongOnes() {
    List<Operation> runaways =
        Stream.of(DISTRIBUTED, MR, DEFAULT)
            .flatMap(route -> Stream.generate(() -> start(route, BACKTRACKING)).limit(4))
            .toList();
    patiently().until(() -> runaways.stream().allMatch(one -> one.trace().mode().isPresent()));

    Stream.of(Route.values()).forEach(this::assertAnotherUsersJobRuns);

    assertThat(runaways).noneMatch(runaway -> runaway.status().isDone());
  }

  @ParameterizedTest
  @EnumSource(names = {"DEFAULT", "DISTRIBUTED", "MR"})
  void whatCannotBeInterruptedIsShownAsStoppingAndHoldsNobodyUp(Route route) throws IOException {
    int count = Runtime.getRuntime().availableProcessors() + 1;
    List<Operation> stuck =
        Stream.generate(() -> start(route, "SELECT " + Stubborn.CALL + " FROM few"))
            .limit(count)
            .toList();
    patiently().until(() -> Stubborn.SPINNING.get() == count);

    stuck.forEach(Operation::cancel);

    assertAnotherUsersJobRuns(DISTRIBUTED);
    assertThat(stuck).allMatch(one -> one.status().isDone() && one.isStopping());
    int confined = Runtime.getRuntime().availableProcessors() > 1 ? count : 0;
    patiently().until(() -> confinedThreads() >= confined);
    Stubborn.released = true;
    patiently().until(() -> stuck.stream().noneMatch(Operation::isStopping));
    assertThat(confinedThreads()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"DISTRIBUTED", "MR"})
  void aStatementThatFailsBesideItsOwnStuckTaskIsAnsweredAndShownAsStopping(Route route) {
    Operation failing =
        start(
            route,
            "SET mapreduce.job.reduces=2;SELECT %s, count(*) FROM few GROUP BY n"
                .formatted(Stubborn.SECOND_CALL_FAILS));

    patiently().until(() -> failing.status().isDone());
    assertThat(failing.status().error()).hasMessageContaining("assertion failed");
    assertThat(failing.isStopping()).isTrue();

    Stubborn.released = true;
    patiently().until(() -> !failing.isStopping());
  }

  /** Counts this JVM's task and statement threads that have fewer cores than it has. */
  private static int confinedThreads() throws IOException {
    List<String> all = allowedCores(Path.of("/proc/self"));
    int confined = 0;
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
      for (Path thread : threads) {
        try {
          boolean isReaper = Files.readString(thread.resolve("comm")).startsWith("process reaper");
          confined += isReaper || allowedCores(thread).equals(all) ? 0 : 1;
        } catch (IOException ended) {
          // The thread has ended meanwhile.
        }
      }
    }
    return confined;
  }

  private static List<String> allowedCores(Path process) throws IOException {
    return Files.readAllLines(process.resolve("status")).stream()
        .filter(line -> line.startsWith("Cpus_allowed_list"))
        .toList();
  }

  @Test
  void functionsThatCatalystMakesExponentialOrQuadraticSimplyRun() {
    QuerySession sql = connect("tester", DEFAULT);

    assertThat(sql.value("SELECT count(*) FROM few WHERE s LIKE '" + "%a".repeat(25) + "%b'"))
        .isEqualTo("0");
    assertThat(sql.value("SELECT size(array_distinct(collect_list(struct(n, k)))) FROM many"))
        .isEqualTo("200000");
  }

  @Test
  void longStringsGiveTheSameAnswersAsShortOnes() {
    String text = "concat(repeat('éb', 50000), 'x', repeat('c', 20000), 'y')";
    String wanted = "concat('x', repeat('c', 20000))";

    assertThat(
            connect("tester", DEFAULT)
                .value(
                    ("SELECT instr(%1$s, %2$s), instr(%1$s, %2$s, -1), locate(%2$s, %1$s, 7),"
                            + " substr(replace(%1$s, %2$s, '-'), 99999),"
                            + " levenshtein(repeat('kitten', 500), repeat('sitting', 500))")
                        .formatted(text, wanted)))
        .isEqualTo("100001 | 100001 | 100001 | éb-y | 1500");
  }

  @Test
  void aRegularExpressionThatOverflowsTheStackFailsAlone() {
    assertThat(
            connect("tester", DISTRIBUTED)
                .error("SELECT n FROM few WHERE repeat(s, 50000) RLIKE '(a|b)*x'"))
        .hasMessageContaining("'(a|b)*x' repeats a group too often");
    assertAnotherUsersJobRuns(DISTRIBUTED);
  }

  private Operation start(Route route, String script) {
    QuerySession sql = connect("careless", route);
    List<String> statements = List.of(script.split(";"));
    statements.subList(0, statements.size() - 1).forEach(sql::execute);
    return sql.start(statements.get(statements.size() - 1));
  }

  private QuerySession connect(String user, Route route) {
    QuerySession sql = QueryRunner.shared().connectAs(user);
    sessions.add(sql);
    sql.execute("USE runaway");
    route.settings().forEach(setting -> sql.execute("SET " + setting));
    return sql;
  }

  private static void awaitComputing(Operation operation) {
    long enough = operation.trace().usage().cpuNanos() + WELL_UNDER_WAY.toNanos();
    patiently()
        .until(() -> operation.status().isDone() || operation.trace().usage().cpuNanos() > enough);
    assertThat(operation.status().isDone()).as("%s", operation.status()).isFalse();
  }

  private void assertAnotherUsersJobRuns(Route route) {
    assertThat(connect("neighbour", route).rows("SELECT n % 2, count(*) FROM few GROUP BY n % 2"))
        .containsExactlyInAnyOrder("0 | 5", "1 | 5");
  }

  private static ConditionFactory patiently() {
    return await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofMinutes(1));
  }
}
