package dev.skep.backend.command.statistics;

import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.api.type.Column;
import dev.skep.backend.command.Columns;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Requirements;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableFacts;
import dev.skep.backend.command.partition.PartitionChoice;
import dev.skep.sql.tree.statement.DataStatement;
import dev.skep.sql.tree.statement.PartitionSpec;
import dev.skep.warehouse.catalog.BasicStatistics;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionFiles;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** ANALYZE TABLE. One query measures all the chosen partitions; NOSCAN runs none. */
public final class Analyze implements Command.Action {
  public static final StatementKind TABLE =
      StatementKind.of(
          DataStatement.Analyze.class,
          "QUERY",
          (analyze, needs) -> require(analyze.table(), analyze.partition(), needs),
          Analyze::table);
  public static final StatementKind COLUMNS =
      StatementKind.of(
          DataStatement.AnalyzeColumns.class,
          "ANALYZE_TABLE",
          (analyze, needs) -> require(analyze.table(), analyze.partition(), needs),
          Analyze::ofColumns);

  private final CommandContext context;
  private final PartitionChoice choice;
  private final Optional<StatisticsQuery> measurement;

  private Analyze(
      PartitionChoice choice, Optional<StatisticsQuery> measurement, CommandContext context) {
    this.context = context;
    this.choice = choice;
    this.measurement = measurement;
  }

  private static Command table(DataStatement.Analyze statement, CommandContext context) {
    PartitionChoice choice = choose(statement.table(), statement.partition(), context);
    return new Analyze(
        choice,
        statement.noScan() ? Optional.empty() : Optional.of(new StatisticsQuery(choice, List.of())),
        context);
  }

  private static Command ofColumns(DataStatement.AnalyzeColumns statement, CommandContext context) {
    PartitionChoice choice = choose(statement.table(), statement.partition(), context);
    List<Column> columns =
        statement.columns().isEmpty()
            ? choice.table().storage().columns().stream()
                .filter(column -> !ColumnFigures.kindsFor(column.type()).isEmpty())
                .toList()
            : statement.columns().stream()
                .distinct()
                .map(name -> measurable(choice.table(), name))
                .toList();
    return new Analyze(choice, Optional.of(new StatisticsQuery(choice, columns)), context);
  }

  private static PartitionChoice choose(
      TableName name, PartitionSpec spec, CommandContext context) {
    Table table = context.catalog().requireTable(name);
    if (TableFacts.isView(table)) {
      throw new SkepException(ErrorCode.ANALYZE_VIEW, "ANALYZE is not supported for views");
    }
    return PartitionChoice.of(context.tables().readable(table), spec, context.settings());
  }

  static Column measurable(Table table, String name) {
    if (Columns.find(table.partitionColumns(), name).isPresent()) {
      throw new SkepException(
          ErrorCode.PARTITION_COLUMN_STATISTICS,
          "Column statistics are not supported for partition columns. Remove '"
              + name
              + "' from the list.");
    }
    Column column =
        table.storage().columns().get(Columns.position(table.storage().columns(), name));
    if (ColumnFigures.kindsFor(column.type()).isEmpty()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "Column statistics are not supported for '%s', whose type is %s"
              .formatted(name, column.type()));
    }
    return column;
  }

  private static void require(TableName table, PartitionSpec spec, Requirements needs) {
    needs
        .use(table, TableUse.WRITE)
        .readTable(table)
        .readPartitions(table, spec)
        .writeTable(table, Mode.DDL_SHARED)
        .writePartitions(table, spec, Mode.DDL_NO_LOCK);
  }

  @Override
  public void run() {
    List<PartitionFiles> listed = context.snapshot(choice.table(), choice.filter()).partitions();
    Map<List<String>, StatisticsQuery.Result> results =
        measurement
            .map(
                query ->
                    query.run(
                        listed.stream().map(files -> files.partition().values()).toList(),
                        context.queries()))
            .orElse(Map.of());
    context.prepareAndChangeExclusively(choice.table(), table -> record(table, listed, results));
  }

  private void record(
      Table table, List<PartitionFiles> listed, Map<List<String>, StatisticsQuery.Result> results) {
    Catalog catalog = context.catalog();
    Map<List<String>, Map<String, String>> current =
        (table.isPartitioned()
                ? catalog.partitions(table, choice.filter())
                : List.of(Partition.whole(table)))
            .stream().collect(Collectors.toMap(Partition::values, Partition::properties));
    List<Partition> updated = new ArrayList<>();
    for (PartitionFiles files : listed) {
      Partition partition = files.partition();
      if (partition.properties().equals(current.get(partition.values()))) {
        updated.add(withFigures(files, Optional.ofNullable(results.get(partition.values()))));
      } else {
        context
            .monitor()
            .warn(
                "%s%s changed while it was measured, so its statistics are left as they are"
                    .formatted(table.name(), partition.values()));
      }
    }
    // Each partition's figures are true by themselves, so a cancel may leave some recorded.
    context.changeInBatches(updated, batch -> store(table, batch, results));
  }

  private void store(
      Table table, List<Partition> updated, Map<List<String>, StatisticsQuery.Result> results) {
    Catalog catalog = context.catalog();
    if (table.isPartitioned()) {
      catalog.alterPartitions(table, updated);
    } else {
      updated.forEach(whole -> catalog.alterTable(table, table.withProperties(whole.properties())));
    }
    Map<List<String>, List<ColumnStatistics>> columns = new LinkedHashMap<>();
    for (Partition partition : updated) {
      StatisticsQuery.Result result = results.get(partition.values());
      if (result != null && !result.columns().isEmpty()) {
        columns.put(
            partition.values(),
            result.columns().stream().map(ColumnFigures::toStatistics).toList());
      }
    }
    if (!columns.isEmpty()) {
      catalog.setColumnStatistics(table, columns);
    }
  }

  private static Partition withFigures(
      PartitionFiles files, Optional<StatisticsQuery.Result> result) {
    Partition partition = files.partition();
    BasicStatistics found =
        new BasicStatistics(
            files.files().size(),
            files.sizeInBytes(),
            result.stream().mapToLong(StatisticsQuery.Result::rows).findFirst());
    // Figures that still hold are kept, and with them the marks on column statistics.
    boolean unchanged =
        BasicStatistics.accurateIn(partition.properties())
            .filter(
                old ->
                    old.files() == found.files()
                        && old.bytes() == found.bytes()
                        && (found.rows().isEmpty() || old.rows().equals(found.rows())))
            .isPresent();
    return unchanged
        ? partition
        : partition.withProperties(found.recordedIn(partition.properties()));
  }
}
