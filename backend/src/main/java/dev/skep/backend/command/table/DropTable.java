package dev.skep.backend.command.table;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableFacts;
import dev.skep.backend.command.TableFacts.Presence;
import dev.skep.compiler.index.TableIndex;
import dev.skep.sql.tree.statement.TableStatement;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.table.Table;
import java.util.List;
import java.util.Optional;

/** DROP TABLE. */
public final class DropTable implements Command.Action {
  public static final StatementKind KIND =
      StatementKind.of(
          TableStatement.Drop.class,
          "DROPTABLE",
          (drop, needs) ->
              needs
                  .writeDatabase(drop.table().database(), Mode.DDL_SHARED)
                  .readTable(drop.table())
                  .writeTable(drop.table(), Mode.DDL_EXCLUSIVE),
          DropTable::new);

  private final TableStatement.Drop statement;
  private final CommandContext context;
  private final Optional<Table> table;

  private DropTable(TableStatement.Drop statement, CommandContext context) {
    this.statement = statement;
    this.context = context;
    this.table =
        TableFacts.toDrop(
                statement.table(),
                statement.ifExists() ? Presence.OPTIONAL : Presence.REQUIRED,
                context)
            .map(found -> HandledTables.requireDroppable(found, context));
  }

  @Override
  public void run() {
    if (table.isEmpty()) {
      context.directoryDdl().drops().finishInterrupted(statement.table());
    } else if (!TableFacts.isView(table.get())) {
      drop(table.get(), statement.purge() ? Disposal.PURGE : Disposal.TRASH, context);
    } else if (!statement.ifExists()) {
      throw new SkepException(ErrorCode.EXECUTION, "Cannot drop a view with DROP TABLE");
    }
  }

  /** Drops a table with its indexes, or a view, unless another session has just done so. */
  public static void drop(Table table, Disposal disposal, CommandContext context) {
    try {
      List<TableIndex> indexes = TableIndex.of(table, context.catalog());
      context.prepareAndChangeExclusively(
          table, current -> HandledTables.drop(current, disposal, context));
      indexes.forEach(index -> drop(index.table(), Disposal.PURGE, context));
    } catch (SkepException e) {
      if (e.code() != ErrorCode.TABLE_NOT_FOUND) {
        throw e;
      }
    }
  }
}
