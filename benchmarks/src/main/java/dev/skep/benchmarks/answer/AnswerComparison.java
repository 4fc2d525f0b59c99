package dev.skep.benchmarks.answer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Decides whether two answers to a query can both be right. Labels and types are not compared. */
public final class AnswerComparison {
  private AnswerComparison() {}

  /**
   * Compares an answer with the reference.
   *
   * @param referenceServer runs a query where the reference came from; it is asked for the rows
   *     beyond the LIMIT only when a tie there could explain a difference
   */
  public static Agreement compare(
      String sql, Answer reference, Answer answer, Function<String, Answer> referenceServer) {
    if (answer.labels().size() != reference.labels().size()) {
      return Agreement.different(
          answer.labels().size() + " columns instead of " + reference.labels().size());
    }
    if (answer.rows().size() != reference.rows().size()) {
      return Agreement.different(
          answer.rows().size() + " rows instead of " + reference.rows().size());
    }
    Ordering ordering = new Ordering(sql);
    List<Integer> sorted = ordering.sortedColumns(reference);
    for (int i = 0; i < answer.rows().size(); i++) {
      Row row = answer.rows().get(i);
      Row expected = reference.rows().get(i);
      if (!sorted.stream().allMatch(column -> row.matchesAt(column, expected))) {
        return Agreement.different("row " + (i + 1) + " is " + row + " instead of " + expected);
      }
    }
    Optional<Row> stray = firstStray(answer, reference);
    if (stray.isEmpty()) {
      return Agreement.SAME;
    }
    if (ordering.mayHaveCut(reference)) {
      stray = firstStray(answer, referenceServer.apply(ordering.withoutLimit()));
    }
    return stray.map(row -> Agreement.different("unexpected row " + row)).orElse(Agreement.TIED);
  }

  /** The first row left without a partner, when each row of {@code allowed} can be used once. */
  private static Optional<Row> firstStray(Answer answer, Answer allowed) {
    // Partners are nearly always at the front, where a deque removes them in constant time.
    Deque<Row> unused = new ArrayDeque<>(allowed.rows());
    for (Row row : answer.rows()) {
      if (!removePartner(row, unused)) {
        return Optional.of(row);
      }
    }
    return Optional.empty();
  }

  private static boolean removePartner(Row row, Deque<Row> unused) {
    for (Iterator<Row> candidates = unused.iterator(); candidates.hasNext(); ) {
      if (row.matches(candidates.next())) {
        candidates.remove();
        return true;
      }
    }
    return false;
  }
}
