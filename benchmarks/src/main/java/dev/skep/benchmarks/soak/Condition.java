package dev.skep.benchmarks.soak;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A random condition on the columns of {@link Tables#FACTS}, in SQL and in Java. Its shape varies
 * as well as its literals, because the server reuses generated code across literals.
 */
record Condition(String sql, IntPredicate onId) {
  static Condition any(Random random) {
    Condition condition = term(random);
    for (int more = random.nextInt(4); more > 0; more--) {
      Condition next = term(random);
      condition =
          random.nextBoolean()
              ? new Condition(
                  "(%s AND %s)".formatted(condition.sql, next.sql), condition.onId.and(next.onId))
              : new Condition(
                  "(%s OR %s)".formatted(condition.sql, next.sql), condition.onId.or(next.onId));
    }
    return condition;
  }

  private static Condition term(Random random) {
    int a = random.nextInt(2, 1000);
    int b = random.nextInt(a);
    return switch (random.nextInt(5)) {
      case 0 -> new Condition("id % " + a + " <= " + b, id -> id % a <= b);
      case 1 -> new Condition("id NOT BETWEEN " + b + " AND " + a, id -> id < b || id > a);
      case 2 -> new Condition("(id * " + a + " + " + b + ") % 7 < 4", id -> (id * a + b) % 7 < 4);
      case 3 ->
          new Condition(
              "name NOT LIKE '%" + b + "%'", id -> !Tables.name(id).contains(Integer.toString(b)));
      default ->
          new Condition(
              "CASE WHEN kind < " + b + " THEN id ELSE kind END % 3 <> 1",
              id -> (Tables.kind(id) < b ? id : Tables.kind(id)) % 3 != 1);
    };
  }

  /** The ids that pass, in a table of so many rows. */
  IntStream ids(int rows) {
    return IntStream.range(0, rows).filter(onId);
  }
}
