package dev.skep.backend.command.partition;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access.Mode;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Requirements;
import dev.skep.backend.command.Securable;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.TableFacts;
import dev.skep.backend.command.TypedPaths;
import dev.skep.backend.command.alter.AlterKind;
import dev.skep.sql.tree.statement.AlterTable;
import dev.skep.sql.tree.statement.Alteration;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** ADD PARTITION. A relative location is taken from the table's. */
public final class AddPartitions implements Command.Action {
  public static final StatementKind KIND =
      AlterKind.of(
          Alteration.AddPartitions.class,
          "ADDPARTS",
          AddPartitions::require,
          (add, target) -> new AddPartitions(add, target.table(), target.context()));

  private final Table table;
  private final CommandContext context;
  private final boolean ifNotExists;
  private final Map<List<String>, Optional<String>> locations = new LinkedHashMap<>();

  private AddPartitions(Alteration.AddPartitions statement, Table table, CommandContext context) {
    this.table = table;
    this.context = context;
    this.ifNotExists = statement.ifNotExists();
    for (Alteration.NewPartition partition : statement.partitions()) {
      List<String> values =
          PartitionChoice.of(table, partition.spec(), context.settings())
              .newValues(context.settings());
      if (TableFacts.isView(table) && partition.location() != null) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT, "LOCATION clause illegal for view partition");
      }
      Optional<String> location =
          Optional.ofNullable(partition.location())
              .map(
                  typed ->
                      context
                          .qualified(new Path(table.storage().path(), TypedPaths.parse(typed)))
                          .toString());
      if (locations.put(values, location) != null) {
        throw new SkepException(ErrorCode.EXECUTION, "Duplicate partitions in the list: " + values);
      }
    }
  }

  private static void require(
      Alteration.AddPartitions add, AlterTable statement, Requirements needs) {
    needs
        .use(statement.table(), TableUse.ADD_OR_DROP_PARTITIONS)
        .withTable(
            statement.table(),
            table -> {
              needs.write(new Securable.OfTable(table), Mode.DDL_SHARED);
              List<List<String>> values = new ArrayList<>();
              for (Alteration.NewPartition partition : add.partitions()) {
                values.add(needs.choice(table, partition.spec()).completeValues());
                if (partition.location() != null
                    && TypedPaths.parse(partition.location()).isAbsolute()) {
                  needs.readPath(partition.location());
                }
              }
              needs.afterRun(() -> needs.writePartitions(table, values, Mode.INSERT));
            });
  }

  @Override
  public void run() {
    context.prepareAndChangeExclusively(
        table,
        current -> {
          Map<List<String>, Optional<String>> missing = new LinkedHashMap<>(locations);
          for (Partition existing :
              context.catalog().partitionsWithValues(current, List.copyOf(locations.keySet()))) {
            if (!ifNotExists) {
              throw new SkepException(
                  ErrorCode.EXECUTION,
                  "Partition already exists: " + current.partitionName(existing.values()));
            }
            missing.remove(existing.values());
          }
          List<Partition> added =
              missing.entrySet().stream()
                  .map(entry -> partition(current, entry.getKey(), entry.getValue()))
                  .toList();
          addAllOrNone(current, added);
        });
  }

  private void addAllOrNone(Table current, List<Partition> partitions) {
    List<Partition> added = new ArrayList<>();
    try {
      context.changeInBatches(
          partitions,
          batch -> {
            context.catalog().addPartitions(current, batch);
            added.addAll(batch);
          });
    } catch (RuntimeException e) {
      try {
        takeBack(current, added);
      } catch (RuntimeException refused) {
        context.monitor().warn("Some of the partitions stay added: " + refused.getMessage());
      }
      throw e;
    }
  }

  /** It deletes no file, but the directories that the metastore made must not mislead MSCK. */
  private void takeBack(Table current, List<Partition> added) {
    context.catalog().dropPartitions(current, added, Disposal.KEEP);
    for (Partition partition : added) {
      if (current.ownsData() && partition.storage().location() == null) {
        context
            .files()
            .prune(current.defaultPartitionPath(partition.values()), current.storage().path());
      }
    }
  }

  private Partition partition(Table current, List<String> values, Optional<String> location) {
    context.cancellation().throwIfCancelled();
    boolean knownEmpty =
        current.ownsData()
            && location.isEmpty()
            && context.warehouse().list(current.defaultPartitionPath(values)).isEmpty();
    return new Partition(
        values,
        current.storage().withLocation(location.orElse(null)),
        knownEmpty ? TableFacts.markedEmpty(Map.of(), current.storage().columns()) : Map.of(),
        0);
  }
}
