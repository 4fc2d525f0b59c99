package dev.skep.compiler.translate;

import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Setting;
import dev.skep.api.state.SessionState;
import dev.skep.compiler.catalyst.PlanAnalyzer;
import dev.skep.compiler.function.FunctionSettings;
import dev.skep.compiler.function.user.UserFunctions;
import dev.skep.compiler.lineage.Provenance;
import dev.skep.compiler.rewrite.MapOrder;
import dev.skep.compiler.rewrite.NodeRule;
import dev.skep.sql.lexer.Token;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.StatementTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The state that is shared while one statement is translated. It reads each table's definition
 * once.
 */
public final class Translation {
  /**
   * Views, common table expressions and macros are inlined, so a short text can mean a huge plan.
   */
  private static final int MAX_SOURCES = 10_000;

  private final SessionState session;
  private final Catalog catalog;
  private final StatementTables opened;
  private final SessionFunctions functions;
  private final PlanAnalyzer analyzer;
  private final Provenance provenance = new Provenance();
  private final Map<TableName, Optional<Table>> tables = new LinkedHashMap<>();
  private int sources;

  public Translation(
      SessionState session, Catalog catalog, StatementTables opened, UserFunctions users) {
    this.session = session;
    this.catalog = catalog;
    this.opened = opened;
    this.functions = new SessionFunctions(session, users);
    this.analyzer =
        new PlanAnalyzer(
            functions,
            session.settings().get(FunctionSettings.TIME_ZONE),
            List.of(new MapOrder()),
            NodeRule.all());
  }

  public SessionState session() {
    return session;
  }

  public <T> T setting(Setting<T> setting) {
    return session.settings().get(setting);
  }

  public Provenance provenance() {
    return provenance;
  }

  public PlanAnalyzer analyzer() {
    return analyzer;
  }

  SessionFunctions functions() {
    return functions;
  }

  /** The table or view, with the columns that its files really have. */
  public Table table(TableName name, Token at) {
    return tables
        .computeIfAbsent(name, key -> catalog.table(key).map(opened::readable))
        .orElseThrow(
            () -> at.error(ErrorCode.TABLE_NOT_FOUND, "Table not found '" + name.table() + "'"));
  }

  /** Every table and view named so far, directly or through a view. */
  public List<Table> tables() {
    return tables.values().stream().flatMap(Optional::stream).toList();
  }

  /**
   * Counts one more table, subquery or call of a macro, and returns a name for it in case it has
   * none.
   */
  String nextSourceName() {
    if (++sources > MAX_SOURCES) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "With its views, WITH clauses and macros written out, the statement has more than "
              + MAX_SOURCES
              + " tables, subqueries and calls of macros");
    }
    return ColumnScope.HIDDEN_PREFIX + sources;
  }
}
