package dev.skep.backend.command.alter;

import dev.skep.api.catalog.TableName;
import dev.skep.api.hook.Access.Mode;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableRules;
import dev.skep.backend.command.index.Indexes;
import dev.skep.sql.tree.statement.Alteration;
import dev.skep.warehouse.tableformat.TableUse;

/** RENAME TO, of a table or a view. */
public final class RenameTable implements Command.Action {
  public static final StatementKind KIND =
      AlterKind.of(
          Alteration.Rename.class,
          "RENAME",
          (rename, statement, needs) ->
              AlterKind.change(statement, TableUse.RENAME, Mode.DDL_EXCLUSIVE, needs)
                  .name(rename.newName())
                  .createTable(
                      context ->
                          context
                              .catalog()
                              .requireTable(statement.table())
                              .withName(rename.newName())),
          RenameTable::new);

  private final TableName newName;
  private final Target target;

  private RenameTable(Alteration.Rename rename, Target target) {
    this.newName = rename.newName();
    this.target = target;
    target.context().catalog().requireDatabase(newName.database());
    TableRules.requireValidName("table", newName.table());
  }

  @Override
  public void run() {
    if (!newName.equals(target.table().name())
        && target.context().catalog().table(newName).isPresent()) {
      throw Target.unableToAlter("new table " + newName + " already exists");
    }
    target
        .context()
        .changeExclusively(
            target.table(),
            current ->
                target
                    .context()
                    .directoryDdl()
                    .renames()
                    .renameTable(current, target.stamped(current.withName(newName))));
    Indexes.followRename(target.table(), newName, target.context().catalog());
  }
}
