package dev.skep.benchmarks.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardSqlTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT a AS `b / "c"`                  => SELECT a AS "b / ""c\"""
          FROM (SELECT 1) at                     => FROM (SELECT 1) "at"
          d IN ('2001-1-27', 'a / b', '2001')    => d IN (DATE '2001-01-27', 'a / b', '2001')
          d < date '1995-03-15'                  => d < date '1995-03-15'
          d + INTERVAL 30 days                   => d + INTERVAL '30' day
          d + interval '3' month                 => d + interval '3' month
          a / t.b / 1e-5 + c                     => a * 1e0 / nullif(t.b, 0) * 1e0 / nullif(1e-5, 0) + c
          a / -(b + c) * d                       => a * 1e0 / nullif(-(b + c), 0) * d
          a / sum(b) OVER (PARTITION BY c) d     => a * 1e0 / nullif(sum(b) OVER (PARTITION BY c), 0) d
          a / CASE WHEN b THEN CASE WHEN c THEN 1 END END d => a * 1e0 / nullif(CASE WHEN b THEN CASE WHEN c THEN 1 END END, 0) d
          avg(a - b), avg(DISTINCT a)            => avg(1e0 * (a - b)), avg(DISTINCT 1e0 * (a))
          concat(a, ',', substr(b, 1))           => ((a) || (',') || (substr(b, 1)))
          ORDER BY a, b DESC, f(c, d) ASC LIMIT 5 => ORDER BY a NULLS FIRST, b DESC, f(c, d) ASC NULLS FIRST LIMIT 5
          GROUP BY a, b ORDER BY a NULLS LAST    => GROUP BY a, b ORDER BY a NULLS LAST
          OVER (ORDER BY a ROWS 1 PRECEDING), b  => OVER (ORDER BY a NULLS FIRST ROWS 1 PRECEDING), b
          a -- isn't / b                         => a
          """)
  void translates(String hiveQl, String standard) {
    assertThat(StandardSql.of(hiveQl)).isEqualToIgnoringWhitespace(standard);
  }
}
