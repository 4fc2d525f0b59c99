package dev.skep.backend.command.partition;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableFacts;
import dev.skep.sql.tree.statement.DataStatement;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * MSCK: compares the metastore's partitions with the directories, and with REPAIR makes them agree.
 * It changes no file. A repair that is cancelled keeps what it has repaired.
 */
public final class CheckPartitions implements Command.Action {
  public static final StatementKind KIND =
      StatementKind.of(
          DataStatement.CheckPartitions.class,
          "MSCK",
          (check, needs) ->
              needs
                  .use(check.table(), TableUse.ADD_OR_DROP_PARTITIONS)
                  .writeTable(check.table(), Mode.DDL_SHARED),
          CheckPartitions::new);

  private final DataStatement.CheckPartitions statement;
  private final CommandContext context;
  private final Table table;
  private final Predicate<List<String>> filter;

  private CheckPartitions(DataStatement.CheckPartitions statement, CommandContext context) {
    this.statement = statement;
    this.context = context;
    this.table = context.catalog().requireTable(statement.table());
    this.filter =
        PartitionMatcher.compile(table, statement.filter().tree(), ErrorCode.INVALID_STATEMENT);
  }

  @Override
  public void run() {
    if (table.isPartitioned() && !TableFacts.isView(table)) {
      context.exclusively(table, () -> check(context.catalog().requireTable(table.name())));
    } else {
      context.monitor().info(table.name() + " has no partitions to check");
    }
  }

  private void check(Table current) {
    List<Partition> recorded = context.catalog().partitions(current, PartitionFilter.ALL);
    List<Partition> unrecorded = unrecorded(current, recorded);
    List<Partition> vanished = vanished(recorded);
    report("Partitions not in metastore: ", unrecorded);
    report("Partitions missing from filesystem: ", vanished);
    if (!statement.repair()) {
      return;
    }
    if (statement.add()) {
      context.changeInBatches(unrecorded, batch -> context.catalog().addPartitions(current, batch));
      report("Repair: added to the metastore: ", unrecorded);
    }
    if (statement.drop()) {
      context.changeInBatches(
          vanished, batch -> context.catalog().dropPartitions(current, batch, Disposal.KEEP));
      report("Repair: dropped from the metastore: ", vanished);
    }
  }

  private List<Partition> unrecorded(Table current, List<Partition> recorded) {
    Set<Path> locations =
        recorded.stream().map(partition -> partition.storage().path()).collect(Collectors.toSet());
    Map<List<String>, Path> directories = PartitionDirectories.unknown(current, locations, context);
    recorded.forEach(partition -> directories.remove(partition.values()));
    return directories.entrySet().stream()
        .filter(entry -> filter.test(entry.getKey()))
        .map(
            entry ->
                new Partition(
                    entry.getKey(),
                    current.storage().withLocation(entry.getValue().toString()),
                    Map.of(),
                    0))
        .toList();
  }

  private List<Partition> vanished(List<Partition> recorded) {
    FileSystems files = context.files();
    List<Partition> vanished = new ArrayList<>();
    for (Partition partition : recorded) {
      context.cancellation().throwIfCancelled();
      try {
        if (filter.test(partition.values()) && !files.exists(partition.storage().path())) {
          vanished.add(partition);
        }
      } catch (IOException e) {
        throw SkepException.couldNot("look for " + partition.storage().location(), e);
      }
    }
    return vanished;
  }

  private void report(String heading, List<Partition> partitions) {
    if (!partitions.isEmpty()) {
      context
          .monitor()
          .info(
              partitions.stream()
                  .map(
                      partition ->
                          table.name().table() + ":" + table.partitionName(partition.values()))
                  .collect(Collectors.joining(" ", heading, "")));
    }
  }
}
