package dev.skep.backend.command.data;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.backend.command.Columns;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.partition.PartitionChoice;
import dev.skep.compiler.syntax.Names;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.StorageFormat;
import dev.skep.warehouse.table.Table;
import java.util.stream.Stream;

/** CONCATENATE: rewrites a table or one partition from itself, which leaves it in few files. */
public final class Concatenate implements Command.Action {
  private final PartitionChoice choice;
  private final CommandContext context;

  public Concatenate(PartitionChoice choice, CommandContext context) {
    this.choice = choice;
    this.context = context;
    Table table = choice.table();
    if (!table.ownsData()) {
      throw refused(ErrorCode.CONCATENATE_EXTERNAL, "can only be performed on managed tables");
    }
    if (!choice.isComplete()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "source table " + table.name() + " is partitioned but no partition desc found.");
    }
    Storage storage =
        table.isPartitioned() ? choice.requireOne(context.catalog()).storage() : table.storage();
    if (Stream.of(StorageFormat.ORC, StorageFormat.RC_FILE)
        .noneMatch(format -> format.inputFormat().equals(storage.format().inputFormat()))) {
      throw refused(ErrorCode.CONCATENATE_FORMAT, "only supported for RCFile and ORCFile formats");
    }
    if (storage.bucketing() != null) {
      throw refused(ErrorCode.CONCATENATE_BUCKETED, "can not be performed on bucketed tables");
    }
  }

  private static SkepException refused(ErrorCode code, String reason) {
    return new SkepException(code, "Concatenate/Merge " + reason);
  }

  @Override
  public void run() {
    // A row that was added between the read and the overwrite would be lost.
    context.exclusively(choice.table(), this::rewrite);
  }

  private void rewrite() {
    Table table = choice.table();
    if (context.snapshot(table, choice.filter()).partitions().stream()
        .allMatch(partition -> partition.files().size() <= 1)) {
      context.monitor().info("There is no more than one file, so there is nothing to concatenate");
      return;
    }
    String name = Names.quote(table.name());
    String rewrite =
        "INSERT OVERWRITE TABLE %s%s SELECT %s FROM %s%s"
            .formatted(
                name,
                choice.partitionClause(),
                Columns.quoted(Columns.names(table.storage().columns()), ", "),
                name,
                choice.whereClause());
    try (CompiledStatement statement = context.queries().compile(rewrite)) {
      statement.run().rows().close();
    }
  }
}
