package dev.skep.session.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Which statements are wanted, and in what order.
 *
 * @param accounts whose statements are looked at
 * @param since the earliest start
 * @param offset how many ended statements to skip
 * @param mostOfEachAccount how many of one account's ended statements count
 */
public record StatementSearch(
    Predicate<Account> accounts,
    Predicate<StatementSnapshot> condition,
    Instant since,
    StatementSearch.Key key,
    StatementSearch.Direction direction,
    int offset,
    int limit,
    int mostOfEachAccount) {
  /** A search holds all the statements that it skips. */
  public static final int LARGEST_OFFSET = 10_000;

  /** From the least to the greatest, or the reverse. */
  public enum Direction {
    ASC,
    DESC
  }

  /** What statements can be sorted by. */
  public enum Key {
    TIME,
    USER,
    TABLE,
    STATE,
    TEXT,
    ELAPSED,
    CPU,
    MEMORY;

    /** Words go from A to Z, and amounts and times from the greatest. */
    public Direction usualDirection() {
      return switch (this) {
        case USER, TABLE, STATE, TEXT -> Direction.ASC;
        case TIME, ELAPSED, CPU, MEMORY -> Direction.DESC;
      };
    }
  }

  /**
   * What a search has found, {@link StatementSnapshot#abridged abridged}.
   *
   * @param active all that match and still work; only the ended ones come in pages
   */
  public record Result(
      List<StatementSnapshot> active, List<StatementSnapshot> ended, boolean hasMore) {}

  public boolean matches(StatementSnapshot statement) {
    return accounts.test(statement.account())
        && !statement.times().started().isBefore(since)
        && condition.test(statement);
  }

  /**
   * The order of the results. Running statements are measured up to one instant, so that it is
   * stable.
   */
  public Comparator<StatementSnapshot> order() {
    Instant now = Instant.now();
    Comparator<StatementSnapshot> byTime =
        Comparator.comparing(statement -> statement.times().started());
    Comparator<StatementSnapshot> ascending =
        switch (key) {
          case TIME -> byTime;
          case USER -> byWords(statement -> statement.account().user());
          case TABLE -> byWords(statement -> String.join(" ", statement.tables()));
          case STATE -> byWords(statement -> statement.state().name());
          case TEXT -> byWords(statement -> requireNonNullElse(statement.text(), ""));
          case ELAPSED ->
              Comparator.comparing(
                  statement ->
                      Duration.between(
                          statement.times().started(),
                          requireNonNullElse(statement.times().ended(), now)));
          case CPU -> Comparator.comparingLong(statement -> statement.usage().cpuNanos());
          case MEMORY -> Comparator.comparingLong(statement -> statement.usage().peakMemoryBytes());
        };
    return (direction == Direction.ASC ? ascending : ascending.reversed())
        .thenComparing(byTime.reversed())
        .thenComparing(StatementSnapshot::id);
  }

  private static Comparator<StatementSnapshot> byWords(Function<StatementSnapshot, String> words) {
    return Comparator.comparing(words, String.CASE_INSENSITIVE_ORDER);
  }
}
