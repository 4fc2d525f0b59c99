package dev.skep.backend.command;

import com.google.common.collect.Maps;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.TableName;
import dev.skep.api.catalog.WriteMode;
import dev.skep.api.hook.Access.Mode;
import dev.skep.api.type.Column;
import dev.skep.backend.command.partition.PartitionChoice;
import dev.skep.compiler.lineage.Provenance;
import dev.skep.sql.tree.statement.PartitionSpec;
import dev.skep.sql.tree.statement.TableDeclaration;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.TableUse;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * What one statement reads, writes and needs permission for. Its {@link StatementKind} declares
 * them, and authorisation, locks, hooks and the audit log read them.
 *
 * <p>Reads and writes are declared by name, and are looked up in the catalog only when they are
 * first asked for, so a statement that nothing watches does not pay for them. They are those that
 * Hive reports to its hooks, in the same order. A table that does not exist is left out, because
 * its command reports that in its own words.
 */
public final class Requirements {
  private final CommandContext context;
  private final Catalog catalog;
  private final List<Permission> permissions = new ArrayList<>();
  private final List<Read> reads = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();
  private final Set<TableName> tables = new LinkedHashSet<>();
  private final List<Runnable> unresolved = new ArrayList<>();
  private final List<Runnable> afterRun = new ArrayList<>();
  private Supplier<List<Flow>> flows = List::of;
  private boolean resolved;

  /**
   * Something that is read.
   *
   * @param direct whether the statement itself names it
   * @param views those whose definitions name it
   */
  public record Read(Securable object, boolean direct, Set<TableName> views) {}

  /** Something that is changed. */
  public record Write(Securable object, Mode mode) {}

  /**
   * An analysed query, whose plan tells which columns are read, and where its rows go.
   *
   * @param target null for a result or a directory
   * @param partition the values that the statement fixes for the target's partition columns
   */
  public record Flow(
      LogicalPlan query,
      @Nullable Table target,
      Map<String, String> partition,
      List<Column> columns) {}

  public Requirements(CommandContext context) {
    this.context = context;
    this.catalog = context.catalog();
  }

  public List<Permission> permissions() {
    return List.copyOf(permissions);
  }

  /** The tables and views that the declarations name. Nothing is looked up for this. */
  public List<String> tableNames() {
    return tables.stream().map(TableName::toString).toList();
  }

  /** Adds a table to {@link #tableNames} that no other declaration gives by name. */
  public Requirements name(TableName table) {
    tables.add(table);
    return this;
  }

  public List<Read> reads() {
    resolve();
    return List.copyOf(reads);
  }

  /** After {@link #statementRan}, these include what only running the statement could tell. */
  public List<Write> writes() {
    resolve();
    return List.copyOf(writes);
  }

  public List<Flow> flows() {
    return flows.get();
  }

  public void statementRan() {
    onDemand(() -> afterRun.forEach(Runnable::run));
  }

  private void resolve() {
    if (!resolved) {
      resolved = true;
      unresolved.forEach(Runnable::run);
    }
  }

  /**
   * Postpones declarations of reads and writes that are costly or can fail, until somebody asks.
   */
  public Requirements onDemand(Consumer<CommandContext> declarations) {
    return onDemand(() -> declarations.accept(context));
  }

  private Requirements onDemand(Runnable declarations) {
    if (resolved) {
      declarations.run();
    } else {
      unresolved.add(declarations);
    }
    return this;
  }

  /** Postpones declarations of writes that are known only when the statement has run. */
  public Requirements afterRun(Runnable declarations) {
    afterRun.add(declarations);
    return this;
  }

  /** Declares that a statement touches nothing that Hive would report. */
  public void none() {}

  public Requirements permit(Permission permission) {
    permissions.add(permission);
    return this;
  }

  public Requirements runCode(String action) {
    return permit(new Permission.RunCode(action));
  }

  public Requirements use(TableName table, TableUse use) {
    return name(table).permit(new Permission.UseTable(table, use));
  }

  public Requirements setProperties(Map<String, String> properties) {
    return permit(new Permission.SetProperties(properties));
  }

  /** Declares the classes and properties that a new table's definition names. */
  public Requirements define(TableDeclaration table) {
    if (table.format().handler() != null) {
      runCode("name a storage handler");
    }
    return name(table.name())
        .permit(new Permission.NameFormat(table.format().applyTo(StorageFormat.TEXT)))
        .setProperties(table.properties());
  }

  public Requirements flows(Supplier<List<Flow>> queries) {
    flows = queries;
    return this;
  }

  public Requirements read(Securable object) {
    return onDemand(() -> reads.add(new Read(object, true, Set.of())));
  }

  public Requirements write(Securable object, Mode mode) {
    return onDemand(() -> writes.add(new Write(object, mode)));
  }

  public Requirements readDatabase(String name) {
    return onDemand(() -> read(new Securable.OfDatabase(database(name))));
  }

  public Requirements writeDatabase(String name, Mode mode) {
    return onDemand(() -> write(new Securable.OfDatabase(database(name)), mode));
  }

  /** Declares the creation or removal of a permanent function. */
  public Requirements writeFunction(String database, String name) {
    return readDatabase(database)
        .onDemand(
            () -> write(new Securable.OfFunction(database(database), name), Mode.DDL_NO_LOCK));
  }

  private Database database(String name) {
    return catalog
        .database(name)
        .orElseGet(
            () ->
                new Database(name, null, null, context.user(), Database.OwnerType.USER, Map.of()));
  }

  /** Declares the tables and views that a query reads. */
  public Requirements readTables(List<Provenance.Use> uses) {
    uses.forEach(use -> name(use.table().name()));
    return uses.isEmpty()
        ? read(new Securable.NoTable())
        : onDemand(
            () ->
                uses.forEach(
                    use ->
                        reads.add(
                            new Read(
                                new Securable.OfTable(use.table()), use.direct(), use.views()))));
  }

  /** Postpones declarations that need a table's definition. */
  public Requirements withTable(TableName name, Consumer<Table> declarations) {
    return name(name).onDemand(() -> catalog.table(name).ifPresent(declarations));
  }

  public Requirements readTable(TableName name) {
    return withTable(name, table -> read(new Securable.OfTable(table)));
  }

  public Requirements writeTable(TableName name, Mode mode) {
    return withTable(name, table -> write(new Securable.OfTable(table), mode));
  }

  /** Declares a new table and its database. After the run, the table is given as it was stored. */
  public Requirements createTable(Function<CommandContext, Table> definition) {
    return onDemand(
        () -> {
          Table planned = definition.apply(context);
          writeDatabase(planned.name().database(), Mode.DDL_SHARED);
          int place = writes.size();
          write(new Securable.NewTable(planned), Mode.DDL_NO_LOCK);
          afterRun(
              () ->
                  withTable(
                      planned.name(),
                      stored ->
                          writes.set(
                              place, new Write(new Securable.NewTable(stored), Mode.DDL_NO_LOCK))));
        });
  }

  /** Checks a PARTITION clause against its table, as the statement itself will. */
  public PartitionChoice choice(Table table, PartitionSpec spec) {
    return PartitionChoice.of(table, spec, context.settings());
  }

  public Requirements readPartitions(TableName name, PartitionSpec spec) {
    return withTable(
        name, table -> partitions(table, choice(table, spec).filter()).forEach(this::read));
  }

  public Requirements writePartitions(TableName name, PartitionSpec spec, Mode mode) {
    return withTable(name, table -> writePartitions(table, choice(table, spec).filter(), mode));
  }

  public Requirements writePartitions(Table table, PartitionFilter filter, Mode mode) {
    return onDemand(() -> partitions(table, filter).forEach(partition -> write(partition, mode)));
  }

  /** Declares the partitions with these values, whether they exist yet or not. */
  public Requirements writePartitions(Table table, List<List<String>> values, Mode mode) {
    return onDemand(
        () -> {
          Map<List<String>, Partition> stored =
              Maps.uniqueIndex(catalog.partitionsWithValues(table, values), Partition::values);
          for (List<String> own : values) {
            Partition planned = new Partition(own, table.storage().withLocation(null), Map.of(), 0);
            write(new Securable.OfPartition(table, stored.getOrDefault(own, planned)), mode);
          }
        });
  }

  private Stream<Securable> partitions(Table table, PartitionFilter filter) {
    return table.isPartitioned()
        ? catalog.partitions(table, filter).stream()
            .map(partition -> new Securable.OfPartition(table, partition))
        : Stream.empty();
  }

  /** Takes a path as the user typed it, or null if the statement leaves it out. */
  public Requirements readPath(@Nullable String typed) {
    return typed == null
        ? this
        : onDemand(() -> read(new Securable.OfPath(context.qualified(typed))));
  }

  /** Takes a path as {@link #readPath} does. */
  public Requirements writePath(@Nullable String typed) {
    return typed == null
        ? this
        : onDemand(() -> write(new Securable.OfPath(context.qualified(typed)), Mode.PATH_WRITE));
  }

  public static Mode modeOf(WriteMode mode) {
    return mode == WriteMode.APPEND ? Mode.INSERT : Mode.INSERT_OVERWRITE;
  }
}
