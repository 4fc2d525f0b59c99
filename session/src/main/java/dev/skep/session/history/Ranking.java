package dev.skep.session.history;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The best results of a search so far. It holds no more than the pages up to the wanted one,
 * however many statements it is offered.
 */
public final class Ranking {
  private final StatementSearch search;
  private final Comparator<StatementSnapshot> order;
  private final Map<Account, List<StatementSnapshot>> unwritten;
  private final Best best;

  /** The ended statements that are not in the files yet are ranked with their accounts' others. */
  public Ranking(StatementSearch search, List<StatementSnapshot> unwritten) {
    this.search = search;
    this.order = search.order();
    this.unwritten =
        new HashMap<>(
            unwritten.stream().collect(Collectors.groupingBy(StatementSnapshot::account)));
    // One more than the page tells whether there is another.
    this.best = new Best(search.offset() + search.limit() + 1);
  }

  private final class Best {
    private final NavigableSet<StatementSnapshot> statements = new TreeSet<>(order);
    private final int most;

    Best(int most) {
      this.most = most;
    }

    void add(StatementSnapshot statement) {
      statements.add(statement);
      if (statements.size() > most) {
        statements.pollLast();
      }
    }

    /** The usual order is the newest first, and most files need then not be read. */
    boolean wants(Instant latestStart) {
      return search.key() != StatementSearch.Key.TIME
          || search.direction() != StatementSearch.Direction.DESC
          || statements.size() < most
          || !statements.last().times().started().isAfter(latestStart);
    }
  }

  /** Takes the statements of one account, and passes on as many as the search allows it. */
  final class OfAccount {
    private final Best own = new Best(Math.max(1, Math.min(search.mostOfEachAccount(), best.most)));

    boolean wants(Instant latestStart) {
      return Ranking.this.wants(latestStart) && own.wants(latestStart);
    }

    void offer(StatementSnapshot statement) {
      if (search.matches(statement)) {
        own.add(statement.abridged());
      }
    }

    void end() {
      own.statements.forEach(best::add);
    }
  }

  /** Whether a statement that started no later than this could be a result. */
  boolean wants(Instant latestStart) {
    return !latestStart.isBefore(search.since()) && best.wants(latestStart);
  }

  /** Empty if the search does not look at the account. */
  Optional<OfAccount> begin(Account account) {
    List<StatementSnapshot> newest = requireNonNullElse(unwritten.remove(account), List.of());
    if (!search.accounts().test(account)) {
      return Optional.empty();
    }
    OfAccount ranking = new OfAccount();
    newest.forEach(ranking::offer);
    return Optional.of(ranking);
  }

  /** Ends the search, and adds those of the active statements that match it. */
  public StatementSearch.Result result(List<StatementSnapshot> active) {
    List.copyOf(unwritten.keySet()).forEach(account -> begin(account).ifPresent(OfAccount::end));
    return new StatementSearch.Result(
        active.stream()
            .filter(search::matches)
            .map(StatementSnapshot::abridged)
            .sorted(order)
            .toList(),
        best.statements.stream().skip(search.offset()).limit(search.limit()).toList(),
        best.statements.size() == best.most);
  }
}
