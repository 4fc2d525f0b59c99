package dev.skep.compiler.translate;

import static java.util.stream.Collectors.joining;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.sql.lexer.Names;
import dev.skep.sql.lexer.Token;
import dev.skep.sql.tree.query.Term;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** The columns that the expressions of one query block can name. */
public record ColumnScope(List<Entry> entries, @Nullable ColumnScope outer) {
  /**
   * The prefix of the aliases that Skep generates. It cannot clash with a user's name, since those
   * are folded to lower case.
   */
  static final String HIDDEN_PREFIX = "Q";

  /** How a column can be named. */
  enum Visibility {
    NORMAL(true, true, true),
    /** A virtual column. */
    NOT_IN_STAR(false, true, true),
    /** A column whose bare name means another column, as that of a table under USING does. */
    QUALIFIED_ONLY(false, false, true),
    /** The same, but part of {@code *}. */
    QUALIFIED_OR_STAR(true, false, true),
    /** The one column that USING makes of the two that it compares. */
    JOIN_KEY(true, true, false),
    /** The same after a further join. */
    EARLIER_JOIN_KEY(false, true, false);

    final boolean inStar;
    final boolean byBareName;
    final boolean byQualifiedName;

    Visibility(boolean inStar, boolean byBareName, boolean byQualifiedName) {
      this.inStar = inStar;
      this.byBareName = byBareName;
      this.byQualifiedName = byQualifiedName;
    }
  }

  /**
   * A column, and the unresolved expression that reads it.
   *
   * @param database that of a table or view which has no alias, and otherwise null
   */
  record Entry(
      @Nullable String database,
      String table,
      String name,
      Expression value,
      Visibility visibility) {
    Entry(String table, String name, Expression value, Visibility visibility) {
      this(null, table, name, value, visibility);
    }

    static Entry of(String table, String name, Visibility visibility) {
      return new Entry(table, name, Expressions.column(table, name), visibility);
    }

    Entry with(Visibility other) {
      return new Entry(database, table, name, value, other);
    }

    Entry inDatabase(String other) {
      return new Entry(other, table, name, value, visibility);
    }

    boolean isNamed(String qualifier, String column) {
      return table.equals(qualifier) && name.equals(column) && visibility.byQualifiedName;
    }

    String label() {
      return table.startsWith(HIDDEN_PREFIX) ? name : table + "." + name;
    }

    String sql() {
      boolean isMerged = !visibility.byQualifiedName && !(value instanceof UnresolvedAttribute);
      return table.startsWith(HIDDEN_PREFIX) || isMerged
          ? Names.quote(name)
          : Names.quote(table) + "." + Names.quote(name);
    }
  }

  /** A column, and how many parts of the name led to it. The rest are fields of a struct. */
  record Match(Entry entry, int parts) {}

  /** Hive has no {@code database.table.column}, so any meaning that it gives a name comes first. */
  Optional<Match> find(Term.Name name) {
    return findAsInHive(name).or(() -> findWithDatabase(name));
  }

  private Optional<Match> findWithDatabase(Term.Name name) {
    if (name.path().size() < 3) {
      return Optional.empty();
    }
    return only(
            entry ->
                name.part(0).equals(entry.database()) && entry.isNamed(name.part(1), name.part(2)),
            name)
        .map(entry -> new Match(entry, 3))
        .or(() -> outer == null ? Optional.empty() : outer.findWithDatabase(name));
  }

  private Optional<Match> findAsInHive(Term.Name name) {
    String first = name.part(0);
    if (name.path().size() > 1 && hasTable(first)) {
      String column = name.part(1);
      Optional<Match> qualified =
          only(entry -> entry.isNamed(first, column), name).map(entry -> new Match(entry, 2));
      if (qualified.isPresent()) {
        return qualified;
      }
    }
    return only(entry -> entry.name().equals(first) && entry.visibility().byBareName, name)
        .map(entry -> new Match(entry, 1))
        .or(() -> outer == null ? Optional.empty() : outer.findAsInHive(name));
  }

  /** Returns a scope in which a bare name that several columns have means the given one of them. */
  ColumnScope preferring(List<Entry> preferred) {
    Set<String> names =
        preferred.stream()
            .filter(entry -> entry.visibility().byBareName)
            .map(Entry::name)
            .collect(Collectors.toSet());
    return new ColumnScope(
        entries.stream()
            .map(
                entry ->
                    entry.visibility() == Visibility.NORMAL
                            && names.contains(entry.name())
                            && !preferred.contains(entry)
                        ? entry.with(Visibility.QUALIFIED_OR_STAR)
                        : entry)
            .toList(),
        outer);
  }

  Match require(Term.Name name) {
    return find(name)
        .orElseThrow(
            () -> {
              if (name.path().size() > 1 && hasTable(name.part(0))) {
                Token column = name.path().get(1);
                return column.error(
                    ErrorCode.INVALID_COLUMN, "Invalid column reference '" + column.value() + "'");
              }
              return unknown(name.at());
            });
  }

  List<Entry> expand(Term.Star star) {
    Token table = star.table();
    String alias = table == null ? null : table.value().toLowerCase(Locale.ROOT);
    List<Entry> columns =
        entries.stream()
            .filter(
                entry ->
                    entry.visibility().inStar && (alias == null || entry.table().equals(alias)))
            .toList();
    if (columns.isEmpty()) {
      throw table == null
          ? star.at()
              .error(
                  ErrorCode.INVALID_STATEMENT,
                  "Invalid column reference '*': there is no FROM clause")
          : table.error(
              ErrorCode.INVALID_TABLE_ALIAS, "Invalid table alias '" + table.value() + "'");
    }
    return columns;
  }

  private boolean hasTable(String alias) {
    return entries.stream().anyMatch(entry -> entry.table().equals(alias));
  }

  private Optional<Entry> only(Predicate<Entry> test, Term.Name name) {
    List<Entry> found = entries.stream().filter(test).toList();
    if (found.size() > 1) {
      Entry entry = found.get(0);
      throw entry.table().equals(found.get(1).table())
          ? name.at()
              .error(ErrorCode.AMBIGUOUS_COLUMN, "Ambiguous column reference " + entry.label())
          : name.at()
              .error(
                  ErrorCode.INVALID_STATEMENT,
                  "Column " + entry.name() + " Found in more than One Tables/Subqueries");
    }
    return found.stream().findFirst();
  }

  private SkepException unknown(Token name) {
    String known =
        entries.stream()
            .filter(entry -> entry.visibility().inStar)
            .map(Entry::name)
            .collect(joining(", "));
    return name.error(
        ErrorCode.INVALID_TABLE_ALIAS_OR_COLUMN,
        "Invalid table alias or column reference '"
            + name.value()
            + "': (possible column names are: "
            + known
            + ")");
  }
}
