package dev.skep.compiler.query.tree;

import dev.skep.compiler.syntax.Token;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What follows FROM. Names and aliases are lower case. */
public sealed interface Source {
  /** A table, a view or a common table expression. */
  record Named(TableReference table, @Nullable Sampling sampling, @Nullable String alias)
      implements Source {}

  /** A subquery. Without column names it keeps its own. */
  record Derived(Query query, @Nullable String alias, List<String> columns) implements Source {}

  /** A join with ON, with USING, or with neither. */
  record Joined(Source left, Kind kind, Source right, @Nullable Term on, List<Token> using)
      implements Source {
    /** Which rows a join keeps. */
    public enum Kind {
      INNER,
      LEFT,
      RIGHT,
      FULL,
      SEMI,
      ANTI
    }
  }

  /** LATERAL VIEW. Without column names it keeps the function's. */
  record LateralView(
      Source input, boolean outer, Term.Call function, String alias, List<String> columns)
      implements Source {}
}
