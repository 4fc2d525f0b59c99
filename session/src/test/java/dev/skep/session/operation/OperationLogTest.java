package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OperationLogTest {
  private final OperationLog log = new OperationLog();

  private List<String> fetch(FetchFrom from, int maxRows) {
    Page page = log.fetch(from, maxRows);
    return IntStream.range(0, page.rowCount()).mapToObj(page.columns().get(0)::getText).toList();
  }

  @Test
  void givesEachLineOnceUntilRewound() {
    log.add("INFO", "one\ntwo");
    assertThat(fetch(FetchFrom.CURRENT_POSITION, 1)).containsExactly("INFO  : one");
    assertThat(fetch(FetchFrom.CURRENT_POSITION, 9)).containsExactly("INFO  : two");
    assertThat(fetch(FetchFrom.CURRENT_POSITION, 9)).isEmpty();
    assertThat(fetch(FetchFrom.START, 9)).hasSize(2);
  }

  @Test
  void keepsTheNewestLinesAndSaysHowManyAreGone() {
    IntStream.range(0, 1000).forEach(line -> log.add("INFO", line + " " + "x".repeat(20_000)));
    List<String> lines = fetch(FetchFrom.START, Integer.MAX_VALUE);
    assertThat(lines.get(0))
        .isEqualTo("WARN  : " + (1001 - lines.size()) + " earlier lines were dropped");
    assertThat(lines.get(lines.size() - 1)).startsWith("INFO  : 999 ").endsWith("...");
    assertThat(String.join("", lines.subList(1, lines.size())).length())
        .isLessThanOrEqualTo(OperationLog.MAX_CHARACTERS);
  }
}
