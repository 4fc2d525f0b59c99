package dev.skep.benchmarks.soak;

import com.google.common.base.Joiner;
import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.soak.Tally.Count;
import dev.skep.distribution.StockDriver;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A query with fresh literals, and the rows that it must give, in any order. */
record CheckedQuery(String sql, Multiset<String> expected) {
  private static final Pattern ROUTE_LINE = Pattern.compile("(?:Engine|Execution mode): ([\\w ]+)");

  private CheckedQuery(String sql, Stream<String> expected) {
    this(sql, expected.collect(ImmutableMultiset.toImmutableMultiset()));
  }

  static CheckedQuery lookUp(Random random) {
    Condition condition = Condition.any(random);
    int below = random.nextInt(100);
    return new CheckedQuery(
        "SELECT id, name FROM %s WHERE id < %d AND %s"
            .formatted(Tables.SMALL, below, condition.sql()),
        condition.ids(below).mapToObj(id -> id + "," + Tables.name(id)));
  }

  static CheckedQuery shortAggregate(Random random) {
    return aggregate(Tables.SMALL, Tables.SMALL_ROWS, random);
  }

  static CheckedQuery aggregate(Random random) {
    return aggregate(Tables.FACTS, Tables.FACT_ROWS, random);
  }

  private static CheckedQuery aggregate(String table, int rows, Random random) {
    Condition condition = Condition.any(random);
    int groups = random.nextInt(2, 50);
    return new CheckedQuery(
        "SELECT id %% %d, count(*), sum(id) FROM %s WHERE %s GROUP BY id %% %1$d"
            .formatted(groups, table, condition.sql()),
        countsAndSums(condition.ids(rows), id -> id % groups));
  }

  static CheckedQuery join(Random random) {
    Condition condition = Condition.any(random);
    return new CheckedQuery(
        "SELECT region, count(*), sum(id) FROM %s JOIN %s ON kind = code WHERE %s GROUP BY region"
            .formatted(Tables.FACTS, Tables.KINDS, condition.sql()),
        countsAndSums(condition.ids(Tables.FACT_ROWS), id -> Tables.kind(id) % Tables.REGIONS));
  }

  /** A full join cannot be a map join, so both sides are shuffled. */
  static CheckedQuery shuffleJoin(Random random) {
    Condition left = Condition.any(random);
    Condition right = Condition.any(random);
    return new CheckedQuery(
        "SELECT count(*) FROM (SELECT id FROM %1$s WHERE %2$s) a FULL JOIN (SELECT id FROM %1$s WHERE %3$s) b ON a.id = b.id"
            .formatted(Tables.SMALL, left.sql(), right.sql()),
        Stream.of(
            Long.toString(
                IntStream.range(0, Tables.SMALL_ROWS)
                    .filter(left.onId().or(right.onId()))
                    .count())));
  }

  static CheckedQuery window(Random random) {
    Condition condition = Condition.any(random);
    int limit = random.nextInt(1, 100);
    int[] ids = condition.ids(Tables.SMALL_ROWS).limit(limit).toArray();
    return new CheckedQuery(
        "SELECT id, rank() OVER (ORDER BY id) FROM %s WHERE %s ORDER BY id LIMIT %d"
            .formatted(Tables.SMALL, condition.sql(), limit),
        IntStream.range(0, ids.length).mapToObj(i -> ids[i] + "," + (i + 1)));
  }

  /** Some megabytes, which is more than a cursor keeps in memory. */
  static CheckedQuery largeFetch(Random random) {
    int from = random.nextInt(1000);
    return new CheckedQuery(
        "SELECT id, repeat(name, 8) FROM %s WHERE id >= %d %s"
            .formatted(Tables.FACTS, from, random.nextBoolean() ? "SORT BY id" : ""),
        IntStream.range(from, Tables.FACT_ROWS)
            .mapToObj(id -> id + "," + Tables.name(id).repeat(8)));
  }

  static CheckedQuery of(String sql, Object... rows) {
    return new CheckedQuery(sql, Stream.of(rows).map(String::valueOf));
  }

  private static Stream<String> countsAndSums(IntStream ids, Function<Integer, Integer> group) {
    return ids
        .boxed()
        .collect(Collectors.groupingBy(group, Collectors.summarizingLong(id -> id)))
        .entrySet()
        .stream()
        .map(
            entry ->
                entry.getKey()
                    + ","
                    + entry.getValue().getCount()
                    + ","
                    + entry.getValue().getSum());
  }

  /** Runs the query and checks its answer. Returns the time to its last row. */
  Duration run(JdbcClient client, Tally tally) {
    return client.send(
        statement -> {
          Stopwatch watch = Stopwatch.createStarted();
          Answer answer = Answer.read(statement.executeQuery(sql));
          Duration time = watch.elapsed();
          Multiset<String> rows =
              answer.rows().stream()
                  .map(row -> Joiner.on(',').useForNull("NULL").join(row.values()))
                  .collect(ImmutableMultiset.toImmutableMultiset());
          if (!rows.equals(expected)) {
            tally.fault(
                Fault.WRONG_ANSWER,
                "%s: %s gave %s in place of %s"
                    .formatted(
                        client.label(),
                        sql,
                        Iterables.limit(Multisets.difference(rows, expected), 3),
                        Iterables.limit(Multisets.difference(expected, rows), 3)));
          }
          countMode(statement, tally);
          return time;
        });
  }

  /** The report shows the modes that the server chose, since a route only asks for one. */
  private static void countMode(Statement statement, Tally tally) throws SQLException {
    String mode =
        ROUTE_LINE
            .matcher(String.join("\n", StockDriver.queryLog(statement)))
            .results()
            .map(match -> match.group(1))
            .distinct()
            .collect(Collectors.joining(" "));
    if (!mode.isEmpty()) {
      tally.count(Count.MODES, mode);
    }
  }
}
