package dev.skep.backend.command.table;

import static java.util.Objects.requireNonNull;

import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.StorageHandler;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.TableRules;
import dev.skep.sql.tree.statement.TableDeclaration;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.stored.ThriftCopies;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.List;

/**
 * Tables that are STORED BY a handler. Skep creates and drops them, between the calls of the
 * handler's hook, but does not read or write them.
 */
public final class HandledTables {
  private HandledTables() {}

  public static boolean isHandled(Table table) {
    return table.properties().containsKey(TableDeclaration.STORAGE_HANDLER);
  }

  /** A new table with its handler's formats. */
  public static Table checkedNew(Table table, CommandContext context) {
    if (table.kind() == Table.Kind.TEMPORARY || table.isPartitioned()) {
      throw SkepException.notSupported("temporary or partitioned tables with a storage handler");
    }
    TableRules.requireValidName("table", table.name().table());
    TableRules.checkColumnNames(table.storage().columns());
    StorageHandler.Formats formats = handler(table, context).formats();
    return table.withStorage(
        table
            .storage()
            .withFormat(
                new StorageFormat(
                    formats.inputFormat(),
                    formats.outputFormat(),
                    formats.serde(),
                    table.storage().format().serdeProperties())));
  }

  /** Creates any table. */
  static void create(Table table, List<Constraint> constraints, CommandContext context) {
    Catalog catalog = context.catalog();
    if (isHandled(table)) {
      Object copy = ThriftCopies.of(table);
      handler(table, context)
          .create(
              copy,
              () -> catalog.createTable(ThriftCopies.table(copy), constraints),
              () -> catalog.dropTable(catalog.requireTable(table.name()), Disposal.KEEP));
    } else {
      catalog.createTable(table, constraints);
    }
  }

  /** Drops any table. */
  static void drop(Table table, Disposal disposal, CommandContext context) {
    Runnable remove = () -> context.directoryDdl().drops().dropTable(table, disposal);
    if (isHandled(table)) {
      context.cancellation().enterCommit();
      handler(table, context).drop(ThriftCopies.of(table), remove);
    } else {
      remove.run();
    }
  }

  /** Refuses a table that Skep cannot drop, such as one whose handler the session lacks. */
  public static Table requireDroppable(Table table, CommandContext context) {
    context.tables().require(table, TableUse.DROP);
    if (isHandled(table)) {
      handler(table, context);
    }
    return table;
  }

  private static StorageHandler handler(Table table, CommandContext context) {
    return context
        .warehouse()
        .storageHandler(
            requireNonNull(table.properties().get(TableDeclaration.STORAGE_HANDLER)),
            context.request().session());
  }
}
