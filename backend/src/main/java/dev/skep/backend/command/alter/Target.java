package dev.skep.backend.command.alter;

import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.CommandSettings;
import dev.skep.backend.command.TableFacts;
import dev.skep.backend.command.partition.PartitionChoice;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What an ALTER is aimed at.
 *
 * @param isPartitions whether that is the chosen partitions, rather than the table
 */
public record Target(PartitionChoice choice, boolean isPartitions, CommandContext context) {
  public Table table() {
    return choice.table();
  }

  /** A command that replaces the table's definition with a function of it. */
  Command.Action editTable(UnaryOperator<Table> edit) {
    return () ->
        context.changeExclusively(
            table(),
            current -> context.catalog().alterTable(current, stamped(edit.apply(current))));
  }

  /** A command that edits the storage and properties of the table, or of each chosen partition. */
  Command.Action edit(UnaryOperator<Partition> edit) {
    if (!isPartitions) {
      return editTable(
          table -> {
            Partition edited = edit.apply(Partition.whole(table));
            return table.withStorage(edited.storage()).withProperties(edited.properties());
          });
    }
    choice.requireSome(context.catalog());
    return () ->
        context.prepareAndChangeExclusively(
            table(),
            current -> {
              List<Partition> edited =
                  choice.requireSome(context.catalog()).stream()
                      .map(edit)
                      .map(partition -> partition.withProperties(stamped(partition.properties())))
                      .toList();
              context.cancellation().enterCommit();
              context.catalog().alterPartitions(current, edited);
            });
  }

  Command.Action editStorage(UnaryOperator<Storage> edit) {
    return edit(partition -> partition.withStorage(edit.apply(partition.storage())));
  }

  Table stamped(Table table) {
    return table.withProperties(stamped(table.properties()));
  }

  private Map<String, String> stamped(Map<String, String> properties) {
    String now = Long.toString(Instant.now().getEpochSecond());
    Map<String, String> stamped = new HashMap<>(properties);
    stamped.put("last_modified_by", context.user());
    stamped.put("last_modified_time", now);
    stamped.put(TableFacts.LAST_DDL_TIME, now);
    return stamped;
  }

  /**
   * Whether changes that would make existing files of that format read wrongly are to be refused.
   */
  boolean protects(StorageFormat format, Storage storage) {
    return storage.format().serde().equals(format.serde())
        && context.settings().get(CommandSettings.SCHEMA_EVOLUTION);
  }

  static SkepException unableToAlter(String reason) {
    return new SkepException(ErrorCode.UNABLE_TO_ALTER, "Unable to alter table. " + reason);
  }
}
