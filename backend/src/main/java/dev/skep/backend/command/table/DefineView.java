package dev.skep.backend.command.table;

import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.backend.command.Columns;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Permission;
import dev.skep.backend.command.Requirements;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableDefinitions;
import dev.skep.backend.command.TableFacts;
import dev.skep.backend.command.TableRules;
import dev.skep.compiler.QueryAnalyzer.AnalyzedView;
import dev.skep.compiler.lineage.Provenance;
import dev.skep.sql.lexer.Names;
import dev.skep.sql.tree.statement.ViewStatement;
import dev.skep.sql.tree.statement.ViewStatement.Mode;
import dev.skep.sql.tree.statement.ViewStatement.ViewColumn;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * CREATE [OR REPLACE] VIEW and ALTER VIEW ... AS. The stored text is what Hive itself would read.
 */
public final class DefineView implements Command.Action {
  public static final StatementKind KIND =
      StatementKind.withQuery(
          ViewStatement.Define.class,
          define -> define.mode() == Mode.REPLACE ? "ALTERVIEW_AS" : "CREATEVIEW",
          DefineView::analyze);

  private final ViewStatement.Define statement;
  private final CommandContext context;
  private final Storage storage;
  private final List<Column> keys;
  private final Table.ViewText text;

  private DefineView(
      ViewStatement.Define statement, AnalyzedView definition, CommandContext context) {
    this.statement = statement;
    this.context = context;

    checkReferences(definition);
    List<Column> columns = columns(definition);
    this.keys = partitionColumns(columns);
    this.storage =
        new Storage(
            columns.subList(0, columns.size() - keys.size()),
            null,
            StorageFormat.TEXT.withSerde(""),
            null);
    this.text = new Table.ViewText(statement.query().source().text(), expandedText(definition));
    replaced();
  }

  private static StatementKind.Analyzed analyze(
      ViewStatement.Define statement, Requirements needs, CommandContext context) {
    TableName name = statement.view();
    Catalog catalog = context.catalog();
    catalog.requireDatabase(name.database());
    TableRules.requireValidName("view", name.table());
    AnalyzedView definition = context.queries().analyzer().analyzeView(statement.query());

    Storage unknown = new Storage(List.of(), null, StorageFormat.TEXT, null);
    needs
        .name(name)
        .setProperties(statement.properties())
        .readTables(definition.reads())
        .createTable(
            current ->
                new Table(
                    name,
                    Table.Kind.VIEW,
                    current.user(),
                    0,
                    unknown,
                    List.of(),
                    statement.properties(),
                    null))
        .flows(
            () ->
                catalog.table(name).stream()
                    .map(
                        view ->
                            new Requirements.Flow(
                                definition.plan(), view, Map.of(), view.columns()))
                    .toList());
    if (replaces(statement)) {
      // A view keeps its owner when it is replaced.
      needs.permit(
          new Permission.ActForOwner(
              "replace an administrator's view", () -> catalog.table(name).map(Table::owner)));
    }
    return new StatementKind.Analyzed(
        Optional.empty(), current -> new DefineView(statement, definition, current));
  }

  private static boolean replaces(ViewStatement.Define statement) {
    return statement.mode() == Mode.REPLACE || statement.mode() == Mode.CREATE_OR_REPLACE;
  }

  private void checkReferences(AnalyzedView definition) {
    List<Table> referenced = definition.reads().stream().map(Provenance.Use::table).toList();
    if (replaces(statement)
        && referenced.stream().map(Table::name).anyMatch(statement.view()::equals)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "Recursive view " + statement.view() + " detected: its query reads the view itself");
    }
    for (Table table : referenced) {
      if (table.kind() == Table.Kind.TEMPORARY) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT,
            "View definition references temporary table " + table.name());
      }
    }
  }

  /** The view that this statement replaces, if there is one. */
  private Optional<Table> replaced() {
    Optional<Table> existing =
        replaces(statement) ? context.catalog().table(statement.view()) : Optional.empty();
    if (existing.isEmpty() && statement.mode() == Mode.REPLACE) {
      throw new SkepException(
          ErrorCode.VIEW_NOT_FOUND,
          "Cannot ALTER VIEW AS SELECT: the following view does not exist: " + statement.view());
    }
    if (existing.isPresent() && !TableFacts.isView(existing.get())) {
      throw new SkepException(
          ErrorCode.NOT_A_VIEW, "Existing table is not a view: " + statement.view());
    }
    if (existing.isPresent()
        && existing.get().isPartitioned()
        && !Columns.sameShape(existing.get().partitionColumns(), keys)
        && context.catalog().partitionCount(existing.get()) > 0) {
      throw new SkepException(
          ErrorCode.VIEW_HAS_PARTITIONS,
          "Cannot replace a view with other partition columns while it has partitions: "
              + statement.view());
    }
    return existing;
  }

  private List<Column> columns(AnalyzedView definition) {
    List<Column> derived =
        definition.columns().stream()
            .map(column -> new Column(column.name().toLowerCase(Locale.ROOT), column.type()))
            .toList();
    Columns.requireDistinct(Columns.names(derived));
    List<ViewColumn> named = statement.columns();
    if (named.isEmpty()) {
      return derived;
    }
    if (named.size() != derived.size()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The number of columns produced by the SELECT clause does not match the number of column names specified by CREATE VIEW");
    }
    List<Column> columns =
        IntStream.range(0, named.size())
            .mapToObj(
                index ->
                    new Column(
                        named.get(index).name(),
                        derived.get(index).type(),
                        named.get(index).comment()))
            .toList();
    TableRules.checkColumnNames(columns);
    return columns;
  }

  /** PARTITIONED ON must name the last columns of the view, in their order. */
  private List<Column> partitionColumns(List<Column> columns) {
    List<String> names = statement.partitionColumns();
    List<Column> last = columns.subList(Math.max(0, columns.size() - names.size()), columns.size());
    if (!Columns.names(last).equals(names)) {
      throw new SkepException(
          ErrorCode.VIEW_PARTITION_MISMATCH,
          "Rightmost columns in view output do not match PARTITIONED ON clause");
    }
    if (last.size() == columns.size()) {
      throw new SkepException(
          ErrorCode.VIEW_WITHOUT_PLAIN_COLUMN,
          "At least one non-partitioning column must be present in view");
    }
    return last;
  }

  /** A column list becomes an outer query that renames. */
  private String expandedText(AnalyzedView definition) {
    if (statement.columns().isEmpty()) {
      return definition.expandedText();
    }
    String renames =
        IntStream.range(0, statement.columns().size())
            .mapToObj(
                index ->
                    Names.quote(definition.columns().get(index).name())
                        + " AS "
                        + Names.quote(statement.columns().get(index).name()))
            .collect(Collectors.joining(", "));
    return "SELECT %s FROM (%s) %s"
        .formatted(renames, definition.expandedText(), Names.quote(statement.view().table()));
  }

  @Override
  public void run() {
    Optional<Table> replaced = replaced();
    context.cancellation().enterCommit();
    if (replaced.isPresent()) {
      Table old = replaced.get();
      context.catalog().alterTable(old, view(old.owner(), old.createTime(), old.properties()));
    } else if (context.catalog().table(statement.view()).isEmpty()) {
      context
          .catalog()
          .createTable(
              view(context.user(), 0, Map.of(TableDefinitions.BUCKETING_VERSION, "2")), List.of());
    } else if (statement.mode() != Mode.CREATE_IF_NOT_EXISTS) {
      throw new SkepException(ErrorCode.TABLE_EXISTS, "Table already exists: " + statement.view());
    }
  }

  private Table view(String owner, long createTime, Map<String, String> baseProperties) {
    Map<String, String> properties = new HashMap<>(baseProperties);
    properties.putAll(statement.properties());
    if (statement.comment() != null) {
      properties.put(TableFacts.COMMENT, statement.comment());
    }
    return new Table(
        statement.view(), Table.Kind.VIEW, owner, createTime, storage, keys, properties, text);
  }
}
