package dev.skep.compiler.query;

import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.compiler.query.tree.Query;
import dev.skep.compiler.statement.FormatClause;
import dev.skep.compiler.syntax.TokenCursor;
import dev.skep.compiler.syntax.TypeParser;
import java.util.List;
import java.util.function.Function;

/** Reads what follows the expressions of TRANSFORM, MAP or REDUCE. */
final class TransformParser {
  private TransformParser() {}

  /** Returns what puts the script on top of the query block that feeds it. */
  static Function<Query.Select, Query> script(TokenCursor cursor) {
    FormatClause inputFormat = format(cursor, "RECORDWRITER");
    cursor.expect("USING");
    String command = cursor.string();
    List<Column> columns = List.of();
    if (cursor.accept("AS")) {
      columns =
          cursor.at("(")
              ? cursor.parenthesized(() -> column(cursor))
              : cursor.list(() -> column(cursor));
    }
    List<Column> outputs = columns;
    FormatClause outputFormat = format(cursor, "RECORDREADER");
    return input -> new Query.Transform(input, inputFormat, command, outputs, outputFormat);
  }

  private static FormatClause format(TokenCursor cursor, String recordClause) {
    FormatClause format = FormatClause.parse(cursor);
    if (cursor.at(recordClause)) {
      throw SkepException.notSupported("TRANSFORM with " + recordClause);
    }
    return format;
  }

  private static Column column(TokenCursor cursor) {
    String name = cursor.lowerCaseName("column alias");
    return TypeParser.isAt(cursor)
        ? new Column(name, TypeParser.parse(cursor))
        : Column.ofString(name);
  }
}
