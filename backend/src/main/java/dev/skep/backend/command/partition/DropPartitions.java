package dev.skep.backend.command.partition;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.CommandSettings;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.alter.AlterKind;
import dev.skep.sql.tree.Parsed;
import dev.skep.sql.tree.query.Term;
import dev.skep.sql.tree.statement.Alteration;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.List;
import java.util.function.Predicate;

/** DROP PARTITION. */
public final class DropPartitions implements Command.Action {
  public static final StatementKind KIND =
      AlterKind.of(
          Alteration.DropPartitions.class,
          "DROPPARTS",
          (drop, statement, needs) ->
              needs
                  .use(statement.table(), TableUse.ADD_OR_DROP_PARTITIONS)
                  .readTable(statement.table())
                  .withTable(
                      statement.table(),
                      table ->
                          needs.writePartitions(table, filter(drop, table), Mode.DDL_EXCLUSIVE)),
          (drop, target) -> new DropPartitions(drop, target.table(), target.context()));

  private final Table table;
  private final CommandContext context;
  private final PartitionFilter filter;
  private final Disposal disposal;

  private DropPartitions(Alteration.DropPartitions statement, Table table, CommandContext context) {
    this.table = table;
    this.context = context;
    this.filter = filter(statement, table);
    this.disposal = statement.purge() ? Disposal.PURGE : Disposal.TRASH;
    if (!statement.ifExists() && !context.settings().get(CommandSettings.DROP_IGNORES_MISSING)) {
      requireMatches(statement.conditions());
    }
  }

  private static PartitionFilter filter(Alteration.DropPartitions drop, Table table) {
    return new PartitionFilter(List.of(), matcher(table, drop.anyCondition()));
  }

  private static Predicate<List<String>> matcher(Table table, Term condition) {
    return PartitionMatcher.compile(table, condition, ErrorCode.INVALID_STATEMENT);
  }

  private void requireMatches(List<Parsed<Term>> conditions) {
    List<List<String>> existing =
        context.catalog().partitionNames(table).stream().map(PartitionNames::values).toList();
    for (int index = 0; index < conditions.size(); index++) {
      if (existing.stream().noneMatch(matcher(table, conditions.get(index).tree()))) {
        throw new SkepException(
            ErrorCode.PARTITION_NOT_FOUND,
            "Partition not found: nothing in %s matches PARTITION clause %d"
                .formatted(table.name(), index + 1));
      }
    }
  }

  @Override
  public void run() {
    context.prepareAndChangeExclusively(
        table,
        current -> {
          List<Partition> partitions = context.catalog().partitions(current, filter);
          context.directoryDdl().drops().dropPartitions(current, partitions, disposal);
          partitions.forEach(
              partition ->
                  context
                      .monitor()
                      .info("Dropped the partition " + current.partitionName(partition.values())));
        });
  }
}
