package dev.skep.integration.query;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The shapes of generated SQL, each of which can be made at any size. Whatever the size, the last
 * statement of each has the one row {@code 2} over the table of {@link #TABLE}.
 */
enum LargeShape {
  WITH_CHAIN(200, n -> chain(n, step()) + "SELECT k FROM c%d WHERE x = %d".formatted(n, n + 2)),
  WITH_CHAIN_OF_FILTERS(
      100, n -> chain(n, step() + " WHERE x > 1") + "SELECT k FROM c%d WHERE p = 1".formatted(n)),
  WITH_CHAIN_OF_GROUPS(
      24,
      n ->
          chain(n, step() + " GROUP BY k, p, x")
              + "SELECT k FROM c%d WHERE x = %d".formatted(n, n + 2)),
  WITH_CHAIN_OF_UNIONS(
      24,
      n ->
          chain(n, "SELECT k, p, x FROM t WHERE k = 9 UNION ALL " + step())
              + "SELECT k FROM c%d WHERE x = %d".formatted(n, n + 2)),
  WITH_CHAIN_OF_JOINS(
      20,
      n ->
          chain(n, step() + " JOIN (SELECT k AS j FROM t) u ON k = j")
              + "SELECT k FROM c%d WHERE x = %d".formatted(n, n + 2)),
  WITH_CHAIN_OF_WINDOWS(
      20,
      n ->
          chain(
                  n,
                  "SELECT k, p, x, rank() OVER (PARTITION BY x ORDER BY k) r FROM (%s) s"
                      .formatted(step()))
              + "SELECT k FROM c%d WHERE x = %d AND r = 1".formatted(n, n + 2)),
  WITH_CHAIN_OF_TIMES(
      40,
      n ->
          chain(n, "SELECT k, if(ts > date '2000-01-01', ts + INTERVAL 1 DAY, ts) ts FROM %s")
              + "SELECT k FROM c%d WHERE hour(ts) = 2 AND ts > date '2001-01-01'".formatted(n)),
  WITH_CHAIN_OF_SINGLE_USES(
      100,
      n ->
          chain(n, "SELECT k, CASE WHEN x = 2 THEN k WHEN k = 1 THEN 0 END x FROM %s")
              + "SELECT k FROM c%d WHERE x = 2".formatted(n)),
  WITH_CHAIN_OF_STRINGS(
      40,
      n ->
          chain(
                      n,
                      "SELECT k, CASE WHEN x = '1' THEN 'a' WHEN x = '2' THEN x WHEN x IS NULL THEN 'b' ELSE 'c' END x FROM %s")
                  .replaceFirst("FROM t", "FROM (SELECT k, CAST(x AS STRING) x FROM t) s")
              + "SELECT k FROM c%d WHERE x = '2'".formatted(n)),
  WITH_CHAIN_OF_CONSTANTS(
      100,
      n ->
          chain(
                  n,
                  "SELECT k, CASE WHEN x = 2 THEN 2 WHEN x = 1 THEN 3 WHEN x = 3 THEN 1 ELSE 0 END x FROM %s")
              + "SELECT k FROM c%d WHERE x = 2".formatted(n)),
  WITH_CHAIN_OF_STRUCTS(
      40,
      n ->
          chain(n, "SELECT named_struct('a', s.a + s.b, 'b', s.b * s.a) s FROM %s")
                  .replaceFirst(
                      "FROM t", "FROM (SELECT named_struct('a', k, 'b', k - x) s FROM t) u")
              + "SELECT s.a FROM c%d WHERE s.a = 2".formatted(n)),
  WITH_CHAIN_CORRELATED(
      30,
      n ->
          chain(n, step())
              + "SELECT k FROM t WHERE k = 2 AND EXISTS (SELECT 1 FROM c%d c WHERE c.x = t.k + %d)"
                  .formatted(n, n)),
  WITH_CHAIN_UNDER_OUTER_JOIN(
      30,
      n ->
          chain(n, step())
              + "SELECT t.k FROM t LEFT JOIN c%d c ON c.k = t.k WHERE c.x = %d ORDER BY c.x LIMIT 5"
                  .formatted(n, n + 2)),
  WITH_CHAIN_USED_TWICE(
      6,
      n ->
          chain(n, "SELECT k FROM %1$s UNION ALL SELECT k FROM %1$s")
              + "SELECT max(k) FROM c%d WHERE k < 3".formatted(n)),
  NESTED_IN_SUBQUERIES(20, n -> nested(n, "SELECT k FROM t WHERE k IN (%s)", "SELECT 2")),
  NESTED_SCALAR_SUBQUERIES(20, n -> nested(n, "SELECT max(k) FROM t WHERE k = (%s)", "SELECT 2")),
  WITH_CHAIN_IN_SUBQUERY(
      40,
      n ->
          chain(n, step())
              + "SELECT k FROM t WHERE k IN (SELECT k FROM c%d WHERE x = %d)".formatted(n, n + 2)),
  SEMI_JOIN_ON_CHAIN(
      40,
      n ->
          chain(n, step())
              + "SELECT k FROM c%d WHERE x IN (SELECT k + %d FROM t WHERE k = 2)".formatted(n, n)),
  JOIN_ON_CHAIN(
      40,
      n ->
          chain(n, step())
              + "SELECT c.k FROM c%d c JOIN t ON c.x = t.k + %d WHERE t.k = 2".formatted(n, n)),
  NESTED_SUBQUERIES(
      200,
      n -> "SELECT k FROM %s WHERE x = %d".formatted(nested(n, "(" + step() + ") s", "t"), n + 2)),
  VIEW_CHAIN(
      24,
      n ->
          each(
                  n,
                  ";",
                  i ->
                      "CREATE OR REPLACE VIEW v%d AS %s"
                          .formatted(i, step().formatted(i == 1 ? "t" : "v" + (i - 1))))
              + ";SELECT k FROM v%d WHERE x = %d".formatted(n, n + 2)),
  NULLIF(40, n -> where(nested(n, "nullif(%s, 0)", "x") + " = 2")),
  NULLIF_OF_CONSTANT(40, n -> "SELECT " + nested(n, "nullif(%s, 0)", "2")),
  NULLIF_OF_AGGREGATE(40, n -> "SELECT %s FROM t".formatted(nested(n, "nullif(%s, 0)", "max(p)"))),
  NULLIF_AS_KEY(
      40,
      n ->
          "SELECT %1$s FROM t WHERE k = 2 GROUP BY %1$s"
              .formatted(nested(n, "nullif(%s, 0)", "x"))),
  GREATEST(40, n -> where(nested(n, "greatest(%s, 0, -k)", "x") + " = 2")),
  COALESCE(40, n -> where(nested(n, "nvl(abs(coalesce(%s, k) + 0), p)", "x") + " = 2")),
  COALESCE_OVER_VALUES(
      40,
      n ->
          "SELECT %s FROM (VALUES (2), (NULL)) v (x) WHERE x = 2"
              .formatted(nested(n, "abs(coalesce(%s, x + 1))", "x"))),
  BETWEEN(40, n -> where(nested(n, "if(%s BETWEEN 2 AND 2, k, 0)", "x") + " = 2")),
  SIMPLE_CASE(
      40, n -> where(nested(n, "CASE %s WHEN 1 THEN 3 WHEN 2 THEN 2 ELSE 1 END", "x") + " = 2")),
  CASE_IN_CONDITION(
      40, n -> where(nested(n, "CASE WHEN %s = 2 THEN k WHEN k = 1 THEN 0 END", "x") + " = 2")),
  CASE_IN_ELSE(200, n -> where(nested(n, "CASE WHEN x + 1 = 0 THEN 0 ELSE %s END", "x") + " = 2")),
  MIXED_IN(40, n -> where(nested(n, "if(%s IN (2, 7.5, '9'), k, 0)", "x") + " = 2")),
  CASTS(40, n -> where(nested(n, "CAST(CAST(%s AS VARCHAR(9)) AS DECIMAL(38, 2))", "x") + " = 2")),
  DECIMAL_ARITHMETIC(
      40, n -> where(nested(n, "floor(round(pmod(%s * 1.0, 7) / 1, 2))", "x") + " = 2")),
  STRINGS(
      30,
      n ->
          where(
              nested(
                      n,
                      "substr(lpad(split(concat_ws(',', %s, 'a'), ',')[0], 1, ' '), 1, 5)",
                      "CAST(x AS STRING)")
                  + " = '2'")),
  DATES(
      30,
      n ->
          where(
              "day(%s) = 31 AND k = 2"
                  .formatted(
                      nested(n, "last_day(trunc(add_months(date_add(%s, 0), 12), 'MM'))", "ts")))),
  TIMES(
      30,
      n ->
          where(
              "hour(%s) = 2"
                  .formatted(
                      nested(
                          n,
                          "from_utc_timestamp(coalesce(%s + INTERVAL '1' MONTH, ts), 'UTC')",
                          "ts")))),
  TIME_COMPARISONS(
      40, n -> where("k = 2 AND " + nested(n, "if(%s >= ts, ts, NULL)", "ts") + " IS NOT NULL")),
  MACRO_IN_MACRO(
      40,
      n ->
          "CREATE TEMPORARY MACRO m(a INT, b INT) if(a > b - 9, a, a - 1);"
              + "SELECT k FROM t GROUP BY k HAVING %s = 2"
                  .formatted(nested(n, "m(%s, k)", "max(x)"))),
  PARENTHESES(250, n -> where(nested(n, "(%s)", "(SELECT 2)") + " = x")),
  SUM(900, n -> where("x + " + each(n, " + ", i -> "k") + " = " + (2 * n + 2))),
  RENAMED_COLUMNS(
      40,
      n ->
          "SELECT t.k FROM (SELECT k, %s FROM (SELECT k, %s FROM t LIMIT 9) a WHERE %s) b JOIN t ON b.k = t.k WHERE %s > t.k"
              .formatted(
                  each(n, ", ", i -> "a%d b%d".formatted(i, i)),
                  each(n, ", ", i -> "x * %d a%d".formatted(i, i)),
                  each(n, " OR ", i -> "a%d = %d".formatted(i, 2 * i)),
                  each(n, " + ", i -> "b" + i))),
  ORS_OF_ANDS_IN_JOIN(
      500,
      n ->
          "SELECT a.k FROM t a JOIN t b ON a.k = b.k WHERE "
              + each(n, " OR ", i -> "(a.x = %d AND b.x = %d)".formatted(2 * i, 2 * i))),
  JOINS(
      60,
      n ->
          "SELECT t0.k FROM t t0 %s WHERE t0.x = 2"
              .formatted(each(n, " ", i -> "JOIN t t%d ON t%d.k = t%d.k".formatted(i, i, i - 1)))),
  CUBE(
      8,
      n ->
          "SELECT max(k) FROM (SELECT max(k) k FROM t WHERE p = 1 GROUP BY CUBE (%s)) s"
              .formatted(each(n, ", ", i -> "x + " + i))),
  IN_LIST(100_000, n -> where("x IN (%s)".formatted(each(n, ", ", i -> "" + 2 * i)))),
  ORS(5000, n -> where(each(n, " OR ", i -> "x = " + 2 * i))),
  ANDS(5000, n -> where("x > 1 AND " + each(n, " AND ", i -> "x <> " + (2 + i)))),
  WHENS(
      5000,
      n ->
          "SELECT CASE %s END FROM t WHERE k = 2"
              .formatted(each(n, " ", i -> "WHEN x = %d THEN %d".formatted(i, i)))),
  VALUES(
      20_000,
      n ->
          "SELECT max(a) FROM (VALUES %s) v (a, b, c) WHERE a < 3"
              .formatted(each(n, ", ", i -> "(%d, 'row %d', %d.5)".formatted(i, i, i)))),
  COLUMNS(
      2000,
      n ->
          "SELECT greatest(%s) - %d FROM (SELECT %s FROM t WHERE k = 2 LIMIT 5) s"
              .formatted(
                  each(n, ", ", i -> "c" + i),
                  n,
                  each(n, ", ", i -> "x + %d c%d".formatted(i, i)))),
  UNION_OF_CONSTANTS(
      1000,
      n ->
          "SELECT max(a) FROM (%s) u WHERE a < 3"
              .formatted(each(n, " UNION ALL ", i -> "SELECT %d a".formatted(i)))),
  UNION_OF_SCANS(
      200,
      n ->
          "SELECT max(k) FROM (%s) u"
              .formatted(each(n, " UNION ALL ", i -> "SELECT k FROM t WHERE x = " + 2 * i))),
  COMMENTS_AND_LITERALS(
      1_000_000,
      n -> where("x = 2 /* %1$s */ AND length('%1$s') > k -- %1$s".formatted("a".repeat(n))));

  static final List<String> TABLE =
      List.of(
          "CREATE TABLE t (k INT, x INT, ts TIMESTAMP) PARTITIONED BY (p INT) STORED AS ORC",
          "INSERT INTO t PARTITION (p = 1) VALUES (1, 1, '2020-01-01 01:00:00'), (2, 2, '2020-01-01 02:00:00')",
          "INSERT INTO t PARTITION (p = 2) VALUES (3, 3, '2020-01-01 03:00:00')");

  /** A size that users really bring. */
  final int size;

  @SuppressWarnings("ImmutableEnumChecker")
  private final IntFunction<String> script;

  LargeShape(int size, IntFunction<String> script) {
    this.size = size;
    this.script = script;
  }

  List<String> statements(int n) {
    return List.of(script.apply(n).split(";"));
  }

  /** Adds one to {@code x}, in a way that names it five times. */
  static String step() {
    return "SELECT k, p, CASE WHEN x > 9999 THEN x - 1 WHEN x < 0 THEN x * 2 ELSE x + 1 END x FROM %s";
  }

  /** The WITH queries {@code c1} to {@code cn}, each of which reads the one before. */
  static String chain(int n, String query) {
    return "WITH "
        + each(
            n, ", ", i -> "c%d AS (%s)".formatted(i, query.formatted(i == 1 ? "t" : "c" + (i - 1))))
        + " ";
  }

  static String each(int n, String separator, IntFunction<String> item) {
    return IntStream.rangeClosed(1, n).mapToObj(item).collect(joining(separator));
  }

  private static String nested(int n, String level, String innermost) {
    String text = innermost;
    for (int i = 0; i < n; i++) {
      text = level.formatted(text);
    }
    return text;
  }

  private static String where(String condition) {
    return "SELECT k FROM t WHERE " + condition;
  }
}
