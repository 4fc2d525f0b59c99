package dev.skep.benchmarks.timing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.benchmarks.answer.Agreement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void showsMediansRatiosAndTheMeanOfQueriesThatAllServersRan() {
    QueryRecord first = record("q1", List.of(900, 10, 8), List.of(10, 30, 5, 100));
    first.setRows(7);
    first.addComparison("b", "a", new Agreement(Agreement.Level.TIED, ""));
    first.addComparison("b", "a", new Agreement(Agreement.Level.SAME, ""));
    QueryRecord second = record("q2", List.of(1000), List.of(8000));
    QueryRecord third = record("q3", List.of(50), List.of(1));
    third.addFailure("b", "b: out of memory");

    Report report = new Report(List.of("a", "b"), List.of(first, second, third));

    assertThat(report.times())
        .isEqualTo(
            """
        | Query | a (ms) | b (ms) | b / a | Rows | Answers |
        |---|--:|--:|--:|--:|--:|
        | q1 | 10.0 | 20.0 | 2.00 | 7 | agree up to ties |
        | q2 | 1000.0 | 8000.0 | 8.00 |  | not compared |
        | q3 | 50.0 | failed |  |  | not compared |
        | Geometric mean of 2 | 100.0 | 400.0 | 4.00 |  |  |

        - q3: b: out of memory
        """);
    assertThat(report.growth())
        .isEqualTo(
            """
        | Server | q3 / q1 |
        |---|--:|
        | a | 5.00 |
        | b |  |
        """);
  }

  private static QueryRecord record(String name, List<Integer> onA, List<Integer> onB) {
    QueryRecord record = new QueryRecord(name);
    onA.forEach(time -> record.addTime("a", Duration.ofMillis(time)));
    onB.forEach(time -> record.addTime("b", Duration.ofMillis(time)));
    return record;
  }
}
