package dev.skep.backend.command.statistics;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.api.type.Column;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.alter.AlterKind;
import dev.skep.backend.command.partition.PartitionChoice;
import dev.skep.backend.command.statistics.ColumnFigures.Figure;
import dev.skep.sql.tree.statement.Alteration;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** UPDATE STATISTICS FOR COLUMN. The figures that are not given keep their values. */
public final class SetColumnStatistics implements Command.Action {
  public static final StatementKind KIND =
      AlterKind.of(
          Alteration.SetColumnStatistics.class,
          statement ->
              statement.partition().isEmpty()
                  ? "ALTERTABLE_UPDATETABLESTATS"
                  : "ALTERTABLE_UPDATEPARTSTATS",
          AlterKind.changing(TableUse.WRITE, Mode.DDL_EXCLUSIVE),
          (set, target) -> new SetColumnStatistics(set, target.choice(), target.context()));

  private final PartitionChoice choice;
  private final CommandContext context;
  private final Column column;
  private final List<String> partitionValues;
  private final Map<Figure, String> given = new EnumMap<>(Figure.class);

  private SetColumnStatistics(
      Alteration.SetColumnStatistics statement, PartitionChoice choice, CommandContext context) {
    this.choice = choice;
    this.context = context;
    this.column = Analyze.measurable(choice.table(), statement.column());
    this.partitionValues =
        choice.table().isPartitioned() ? choice.requireOne(context.catalog()).values() : List.of();
    statement.figures().forEach((key, value) -> given.put(figure(key), value));
  }

  private Figure figure(String key) {
    List<Figure> kinds = ColumnFigures.kindsFor(column.type());
    return kinds.stream()
        .filter(figure -> figure.key().equalsIgnoreCase(key))
        .findFirst()
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.EXECUTION,
                    "Unknown stat '%s'. A column of type %s has %s."
                        .formatted(key, column.type(), kinds.stream().map(Figure::key).toList())));
  }

  @Override
  public void run() {
    context.change(
        choice.table(),
        table -> {
          Map<Figure, String> values = new EnumMap<>(Figure.class);
          context
              .catalog()
              .columnStatistics(table, partitionValues, List.of(column.name()))
              .forEach(old -> values.putAll(ColumnFigures.of(old).values()));
          values.putAll(given);
          context
              .catalog()
              .setColumnStatistics(
                  table,
                  Map.of(
                      partitionValues, List.of(new ColumnFigures(column, values).toStatistics())));
        });
  }
}
