package dev.skep.integration.memory;

import static dev.skep.integration.memory.SmallHeapServer.assertFailsAlone;
import static dev.skep.integration.memory.SmallHeapServer.assertUnharmed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.integration.Sql;
import dev.skep.integration.conformance.Route;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Functions whose values are far larger than their arguments. */
class LargeValueTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          repeat          ; repeat('abc', 1000000000)
          space           ; space(2000000000)
          lpad            ; lpad('a', 200000000, 'b')
          split           ; split(repeat('a,', 20000000), ',')
          str_to_map      ; str_to_map(repeat('a,', 20000000))
          sentences       ; sentences(repeat('a ', 20000000))
          replace         ; replace(space(100000), ' ', space(100000))
          regexp_replace  ; regexp_replace(space(100000), '(?=(.*))', '$1')
          printf          ; printf('%2000000000d', 1)
          concat_ws       ; concat_ws(space(100000), split(space(100000), ' '))
          array_join      ; array_join(split(space(100000), ' '), space(100000))
          hex             ; hex(hex(hex(hex(hex(space(10000000))))))
          get_json_object ; get_json_object(concat('[', repeat('1,', 10000000), '1]'), '$[0]')
          xpath_string    ; xpath_string(concat('<a>', repeat('<b/>', 5000000), '</a>'), 'a')
          st_geomfromtext ; st_geomfromtext(concat('multipoint(', repeat('1 1,', 5000000), '1 1)'))
          replicate_rows  ; replicate_rows(1000000000L, 'a')
          """)
  void aHugeValueFailsItsStatementAlone(String function, String call) {
    try (Sql sql = SmallHeapServer.get().connect()) {
      assertFailsAlone(sql, "SELECT " + call, function);
    }
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void aValueThatDependsOnTheRowFailsOnEveryRoute(Route route) {
    try (Sql sql = SmallHeapServer.connect(route)) {
      assertFailsAlone(
          sql, "SELECT max(size(split(repeat('a,', 20000000 - n), ','))) FROM thousand", "split");
      assertFailsAlone(sql, "SELECT max(length(s)) FROM " + doubled("concat(s, s)", 32), "concat");
    }
  }

  @Test
  void arraysThatShareTheirElementsCountEachOfThem() {
    try (Sql sql = SmallHeapServer.get().connect()) {
      assertFailsAlone(sql, "SELECT s FROM " + doubled("array(s, s)", 28), "array");
    }
  }

  private static String doubled(String call, int times) {
    String rows = "(SELECT concat('row number ', n) AS s FROM thousand) t";
    for (int step = 0; step < times; step++) {
      rows = "(SELECT %s AS s FROM %s) t".formatted(call, rows);
    }
    return rows;
  }

  @Test
  void aLargeConstantStaysOutOfThePlan() {
    try (Sql sql = SmallHeapServer.get().connect()) {
      assertThat(
              String.join(
                  "\n",
                  sql.rows(
                      "EXPLAIN SELECT repeat('ab', 2), repeat('x', 30000000), n FROM thousand")))
          .contains("'abab'", "repeat('x', 30000000)");
    }
  }

  @Test
  void manyStatementsCanEachReturnALargeValueAtOnce() throws Exception {
    Callable<Integer> client =
        () -> {
          try (Sql sql = SmallHeapServer.get().connect()) {
            return sql.rows("SELECT concat(repeat('x', 30000000), n) FROM thousand WHERE n = 7")
                .get(0)
                .length();
          }
        };
    ExecutorService clients = Executors.newFixedThreadPool(12);
    try {
      for (Future<Integer> length : clients.invokeAll(Collections.nCopies(12, client))) {
        assertThat(length.get()).isEqualTo(30_000_001);
      }
    } finally {
      clients.shutdown();
    }
    assertUnharmed();
  }
}
