package dev.skep.compiler.translate;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.runtime.CheckedText;
import dev.skep.sql.lexer.Token;
import dev.skep.sql.parser.DialectSettings;
import dev.skep.sql.tree.query.Term;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * With {@code hive.support.quoted.identifiers=none}, a select item in back quotes is a regular
 * expression for the names of columns.
 */
final class ColumnPatterns {
  private ColumnPatterns() {}

  /** The columns that the item stands for. Empty if it is not a pattern. */
  static List<ColumnScope.Entry> matching(Term item, ColumnScope scope, Environment environment) {
    // Patterns are not expanded inside a view, whose text must mean the same in every session.
    if (!(item instanceof Term.Name name)
        || name.path().size() > 2
        || !environment.expanding().isEmpty()
        || !environment.translation().setting(DialectSettings.QUOTED_IDENTIFIERS).equals("none")) {
      return List.of();
    }
    Token last = name.path().get(name.path().size() - 1);
    if (last.kind() != Token.Kind.QUOTED_NAME || last.value().matches("\\w+")) {
      return List.of();
    }
    Pattern pattern = compile(last);
    List<ColumnScope.Entry> columns =
        scope.expand(new Term.Star(name.path().size() == 2 ? name.at() : null, last)).stream()
            .filter(column -> pattern.matcher(new CheckedText(column.name())).matches())
            .toList();
    if (columns.isEmpty()) {
      throw last.error(ErrorCode.INVALID_COLUMN, "Invalid column reference '" + last.text() + "'");
    }
    environment.text().replace(name.at(), last, columns);
    return columns;
  }

  private static Pattern compile(Token pattern) {
    try {
      return Pattern.compile(pattern.value(), Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw pattern.error(
          ErrorCode.INVALID_STATEMENT,
          "Invalid column reference '" + pattern.text() + "': " + e.getDescription());
    }
  }
}
