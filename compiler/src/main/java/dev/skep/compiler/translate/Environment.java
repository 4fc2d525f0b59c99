package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.sql.tree.SourceText;
import dev.skep.sql.tree.query.Query;
import dev.skep.warehouse.format.interop.Scala;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map;

/**
 * The context in which a query is translated: the text that it is part of, and the names that are
 * in scope.
 *
 * @param with the innermost WITH clause
 * @param outer the columns of the enclosing query, for a correlated subquery
 * @param outerGroups the groups of the enclosing query, if the subquery comes after its grouping
 * @param expanding the views and macros whose definitions are being read, to find cycles
 * @param author who wrote the text: the session's user, or a view's owner
 */
public record Environment(
    Translation translation,
    ExpandedText text,
    String database,
    @Nullable WithClause with,
    @Nullable ColumnScope outer,
    @Nullable Groups outerGroups,
    List<String> expanding,
    String author) {

  /**
   * The definitions of a WITH clause that are in scope, and the environment outside that clause.
   * The map is Scala's, from which a name is removed without a copy of the rest.
   */
  record WithClause(Map<String, Query.WithQuery> definitions, Environment around) {}

  /** A common table expression, and the environment of its query. */
  record CommonTable(Query.WithQuery definition, Environment environment) {}

  public static Environment of(Translation translation, SourceText text) {
    return new Environment(
        translation,
        new ExpandedText(text),
        translation.session().database(),
        null,
        null,
        null,
        List.of(),
        translation.session().user());
  }

  Environment defining(List<Query.WithQuery> clause) {
    HashMap<String, Query.WithQuery> byName = new HashMap<>();
    clause.forEach(definition -> byName.put(definition.name(), definition));
    return defining(Scala.map(byName));
  }

  private Environment defining(Map<String, Query.WithQuery> definitions) {
    return new Environment(
        translation,
        text,
        database,
        new WithClause(definitions, this),
        outer,
        outerGroups,
        expanding,
        author);
  }

  /**
   * Finds a common table expression. Its query sees all its clause's other definitions but not
   * itself, so a reference to its own name means a real table and cannot recurse.
   */
  Optional<CommonTable> commonTable(String name) {
    WithClause clause = with;
    if (clause == null) {
      return Optional.empty();
    }
    return Scala.optional(clause.definitions.get(name))
        .map(
            found ->
                new CommonTable(
                    found,
                    clause.around.defining(clause.definitions.removedAll(Scala.seqOf(name)))))
        .or(() -> clause.around.commonTable(name));
  }

  /** For text that a string literal holds, whose positions are not those of the statement. */
  Environment reading(String literal) {
    return new Environment(
        translation,
        new ExpandedText(SourceText.whole(literal)),
        database,
        with,
        outer,
        outerGroups,
        expanding,
        author);
  }

  Environment inside(ColumnScope enclosing, @Nullable Groups groups) {
    return new Environment(translation, text, database, with, enclosing, groups, expanding, author);
  }

  /**
   * Returns the environment of a view's or macro's body, in which none of the calling query's names
   * are in scope.
   */
  Environment forDefinition(
      String name, ExpandedText definition, String definitionDatabase, String definedBy) {
    List<String> path = Stream.concat(expanding.stream(), Stream.of(name)).toList();
    if (expanding.contains(name)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "Recursive definition of "
              + name
              + " detected (cycle: "
              + String.join(" -> ", path)
              + ")");
    }
    return new Environment(
        translation, definition, definitionDatabase, null, null, null, path, definedBy);
  }
}
