package dev.skep.warehouse.catalog.stored;

import static java.util.Objects.requireNonNull;

import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.DroppedFiles;
import dev.skep.warehouse.catalog.Insertion;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.cache.CachingCatalog;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.files.ServerDirectories;
import dev.skep.warehouse.metastore.Metastore;
import dev.skep.warehouse.metastore.MetastoreSettings;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import skep.hms.api.EnvironmentContext;

/** The catalog as the metastore has it at the moment of each call. */
public final class MetastoreCatalog implements Catalog {
  private final Metastore metastore;
  private final FileSystems files;
  private final DroppedFiles dropped;
  private final StoredDatabases databases;
  private final MetastoreDirectories locations;
  private final InsertEvents events;
  private final StoredTables tables;
  private final StoredPartitions partitions;
  private final StoredConstraints constraints;
  private final StoredColumnStatistics statistics;

  private MetastoreCatalog(
      Metastore metastore, FileSystems files, ServerDirectories directories, int batchSize) {
    this.metastore = metastore;
    this.files = files;
    this.dropped = new DroppedFiles(files, directories);
    this.databases = new StoredDatabases(metastore);
    MetastoreInfo info = new MetastoreInfo(metastore);
    this.locations = new MetastoreDirectories(databases, info);
    directories.alsoGuard(locations::all);
    this.events = new InsertEvents(metastore, info, files);
    this.tables = new StoredTables(metastore, batchSize);
    this.partitions = new StoredPartitions(metastore, batchSize);
    this.constraints = new StoredConstraints(new NativeConstraints(metastore, info), info, tables);
    this.statistics = new StoredColumnStatistics(metastore, batchSize);
  }

  /** The catalog of a metastore, cached if nobody else can change it. */
  public static Catalog of(
      Metastore metastore, FileSystems files, ServerDirectories directories, Settings server) {
    Catalog catalog =
        new MetastoreCatalog(
            metastore, files, directories, server.get(MetastoreSettings.BATCH_SIZE));
    if (!metastore.isPrivate()) {
      return catalog;
    }
    CachingCatalog cached = new CachingCatalog(catalog);
    metastore.onSharedChange(cached::forgetAll);
    return cached;
  }

  @Override
  public List<String> databases() {
    return sorted(databases.names());
  }

  @Override
  public Optional<Database> database(String name) {
    return databases.find(name);
  }

  @Override
  public void createDatabase(Database database) {
    databases.create(database, locations.forNewDatabase(database));
    locations.forget(database.name());
  }

  @Override
  public void alterDatabase(Database database) {
    databases.alter(requireDatabase(database.name()), database);
    locations.forget(database.name());
  }

  @Override
  public void dropDatabase(String name) {
    Database database = requireDatabase(name);
    databases.drop(database);
    dropped.remove(new Path(requireNonNull(database.location())), Disposal.TRASH);
  }

  @Override
  public List<String> tableNames(String database) {
    return StoredTables.isPossible(database)
        ? sorted(
            metastore.read(
                "list the tables of " + database, client -> client.get_all_tables(database)))
        : List.of();
  }

  @Override
  public List<Table> tables(String database, List<String> names) {
    Map<TableName, Table> found = new HashMap<>();
    tables.find(database, names).stream()
        .map(FromThrift::table)
        .forEach(table -> found.put(table.name(), table));
    return names.stream()
        .map(name -> found.get(new TableName(database, name)))
        .filter(Objects::nonNull)
        .toList();
  }

  @Override
  public Optional<Table> table(TableName name) {
    return tables.find(name).map(FromThrift::table);
  }

  @Override
  public Path defaultLocation(TableName name) {
    Path database = new Path(requireNonNull(requireDatabase(name.database()).location()));
    return files.qualified(Locations.child(database, Locations.directoryName(name.table())));
  }

  @Override
  public Table createTable(Table table, List<Constraint> tableConstraints) {
    requireDatabase(table.name().database());
    var stored = ToThrift.newTable(table);
    if (table.kind() == Table.Kind.MANAGED) {
      // With metastore.create.as.acid, the metastore makes a table transactional unless this
      // property forbids it. No metastore stores the property when it is false.
      stored.getParameters().putIfAbsent("transactional", "false");
    }
    metastore.write(
        "create the table " + table.name(),
        client ->
            client.create_table_with_environment_context(
                stored, new EnvironmentContext(new HashMap<>())));
    Table created = requireTable(table.name());
    if (tableConstraints.isEmpty()) {
      return created;
    }
    try {
      constraints.add(created, tableConstraints);
    } catch (SkepException e) {
      dropTable(created, Disposal.KEEP);
      throw e;
    }
    return requireTable(table.name());
  }

  @Override
  public void alterTable(Table before, Table after) {
    alter(before, after, StoredTables.context());
  }

  @Override
  public void alterTableCascade(Table before, Table after) {
    alter(before, after, StoredTables.context("CASCADE"));
  }

  private void alter(Table before, Table after, EnvironmentContext context) {
    Runnable alter =
        () ->
            tables.alter(
                before.name(), context, stored -> ToThrift.applyDifference(stored, before, after));
    if (before.columns().equals(after.columns())) {
      alter.run();
    } else {
      constraints.carryOver(before, after, alter);
    }
  }

  @Override
  public void dropTable(Table table, Disposal disposal) {
    List<Partition> doomed =
        table.isPartitioned() && DroppedFiles.goWith(table, disposal)
            ? partitions(table, PartitionFilter.ALL)
            : List.of();
    constraints.dropWith(
        table.name(),
        () ->
            metastore.write(
                "drop the table " + table.name(),
                client -> client.drop_table(table.name().database(), table.name().table(), false)));
    dropped.ofTable(table, doomed, disposal);
  }

  @Override
  public List<String> partitionNames(Table table) {
    return partitions.names(table);
  }

  @Override
  public List<Partition> partitions(Table table, PartitionFilter filter) {
    return partitions.matching(table, filter);
  }

  @Override
  public List<Partition> partitionsWithValues(Table table, List<List<String>> values) {
    return partitions.withValues(table, values);
  }

  @Override
  public int partitionCount(Table table) {
    return partitions.count(table);
  }

  @Override
  public void addPartitions(Table table, List<Partition> added) {
    partitions.add(table, added);
  }

  @Override
  public void alterPartitions(Table table, List<Partition> altered) {
    partitions.alter(table, altered);
  }

  @Override
  public void renamePartition(Table table, Partition partition, List<String> newValues) {
    partitions.rename(table, partition, newValues);
    pruneAbove(table, List.of(partition));
  }

  @Override
  public void dropPartitions(Table table, List<Partition> doomed, Disposal disposal) {
    partitions.drop(table, doomed, batch -> dropped.ofPartitions(table, batch, disposal));
  }

  @Override
  public void exchangePartitions(Table source, Table target, Map<String, String> partialSpec) {
    List<Partition> moving = partitions(source, PartitionFilter.matching(source, partialSpec));
    partitions.exchange(source, target, partialSpec, moving);
    pruneAbove(source, moving);
  }

  private void pruneAbove(Table table, List<Partition> moved) {
    if (table.storage().location() != null) {
      moved.forEach(
          partition -> files.prune(partition.storage().path().getParent(), table.storage().path()));
    }
  }

  @Override
  public List<Constraint> constraints(Table table) {
    return constraints.of(table.name());
  }

  @Override
  public void announce(Table table, Insertion insertion) {
    events.fire(table.name(), insertion);
  }

  @Override
  public Map<TableName, List<Constraint>> foreignKeysTo(Table parent) {
    return constraints.foreignKeysTo(parent.name());
  }

  @Override
  public void addConstraints(Table table, List<Constraint> added) {
    constraints.add(table, added);
  }

  @Override
  public void dropConstraint(Table table, String name) {
    constraints.drop(table.name(), name);
  }

  @Override
  public List<ColumnStatistics> columnStatistics(
      Table table, List<String> partitionValues, List<String> columns) {
    return statistics.read(table, partitionValues, columns);
  }

  @Override
  public void setColumnStatistics(Table table, Map<List<String>, List<ColumnStatistics>> figures) {
    statistics.write(table, figures);
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }
}
