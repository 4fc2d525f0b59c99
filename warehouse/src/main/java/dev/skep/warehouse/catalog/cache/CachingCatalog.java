package dev.skep.warehouse.catalog.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.TableName;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.Insertion;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;

/**
 * Caches the answers of a metastore that only this process changes.
 *
 * <p>After each change, successful or not, the affected entries are invalidated by key.
 * Invalidating a key waits for a load in progress, so a stale value cannot be inserted afterwards.
 */
public final class CachingCatalog implements Catalog {
  private static final int MAX_OBJECTS = 10_000;
  private static final int MAX_PARTITIONS = 100_000;
  private static final long TABLE_BYTES = Runtime.getRuntime().maxMemory() / 32;
  private static final int ENTRY_BYTES = 2 << 10;
  private static final int COLUMN_BYTES = 150;
  private static final String ONLY_KEY = "";

  private final Catalog source;
  private volatile Cache<String, List<String>> databaseNames;
  private volatile Cache<String, Optional<Database>> databases;
  private volatile Cache<String, List<String>> tableNames;
  private volatile Cache<TableName, Optional<Table>> tables;
  private volatile Cache<TableName, CachedPartitions> partitions;

  /**
   * The key includes a version, because a foreign key also changes when the table that it refers to
   * does.
   */
  private final Cache<Map.Entry<Long, TableName>, List<Constraint>> constraints = bounded();

  private final AtomicLong constraintVersion = new AtomicLong();

  public CachingCatalog(Catalog source) {
    this.source = source;
    forgetAll();
  }

  /**
   * Discards everything, after a worker has changed the metastore. It makes new caches, because
   * emptying the old ones would not wait for the loads in progress.
   */
  public void forgetAll() {
    databaseNames = bounded();
    databases = bounded();
    tableNames = bounded();
    tables =
        Caffeine.newBuilder()
            .maximumWeight(TABLE_BYTES)
            .<TableName, Optional<Table>>weigher(
                (name, table) -> ENTRY_BYTES + table.map(CachingCatalog::bytesOf).orElse(0))
            .build();
    partitions =
        Caffeine.newBuilder()
            .maximumWeight(MAX_PARTITIONS)
            .<TableName, CachedPartitions>weigher(
                (name, cached) -> 10 + cached.index().names().size())
            .build();
    constraintVersion.incrementAndGet();
  }

  /** Counts the parts of a table that can be large. */
  private static int bytesOf(Table table) {
    Table.ViewText view = table.view();
    return COLUMN_BYTES * table.columns().size()
        + table.properties().values().stream().mapToInt(String::length).sum()
        + (view == null ? 0 : 2 * view.expanded().length());
  }

  private static <K, V> Cache<K, V> bounded() {
    return Caffeine.newBuilder().maximumSize(MAX_OBJECTS).build();
  }

  @Override
  public List<String> databases() {
    return databaseNames.get(ONLY_KEY, key -> source.databases());
  }

  @Override
  public Optional<Database> database(String name) {
    return databases.get(name.toLowerCase(Locale.ROOT), source::database);
  }

  @Override
  public void createDatabase(Database database) {
    changeDatabase(database.name(), () -> source.createDatabase(database));
  }

  @Override
  public void alterDatabase(Database database) {
    changeDatabase(database.name(), () -> source.alterDatabase(database));
  }

  @Override
  public void dropDatabase(String name) {
    changeDatabase(name.toLowerCase(Locale.ROOT), () -> source.dropDatabase(name));
  }

  @Override
  public List<String> tableNames(String database) {
    return tableNames.get(database.toLowerCase(Locale.ROOT), source::tableNames);
  }

  @Override
  public List<Table> tables(String database, List<String> names) {
    return names.stream().flatMap(name -> table(new TableName(database, name)).stream()).toList();
  }

  @Override
  public Optional<Table> table(TableName name) {
    return tables.get(name, source::table);
  }

  @Override
  public Path defaultLocation(TableName name) {
    return source.defaultLocation(name);
  }

  @Override
  public Table createTable(Table table, List<Constraint> tableConstraints) {
    try {
      return source.createTable(table, tableConstraints);
    } finally {
      forget(table.name());
    }
  }

  @Override
  public void alterTable(Table before, Table after) {
    changeTables(() -> source.alterTable(before, after), before, after);
  }

  @Override
  public void alterTableCascade(Table before, Table after) {
    changeTables(() -> source.alterTableCascade(before, after), before, after);
  }

  @Override
  public void dropTable(Table table, Disposal files) {
    changeTables(() -> source.dropTable(table, files), table);
  }

  @Override
  public List<String> partitionNames(Table table) {
    return cached(table).index().names();
  }

  @Override
  public List<Partition> partitions(Table table, PartitionFilter filter) {
    CachedPartitions cached = cached(table);
    return cached.named(table, cached.index().matching(table.partitionColumns(), filter));
  }

  @Override
  public List<Partition> partitionsWithValues(Table table, List<List<String>> values) {
    CachedPartitions cached = cached(table);
    return cached.named(
        table,
        values.stream()
            .map(table::partitionName)
            .filter(cached.index()::contains)
            .distinct()
            .sorted()
            .toList());
  }

  @Override
  public int partitionCount(Table table) {
    return partitionNames(table).size();
  }

  @Override
  public void addPartitions(Table table, List<Partition> added) {
    changePartitions(table, added, () -> source.addPartitions(table, added));
  }

  @Override
  public void alterPartitions(Table table, List<Partition> altered) {
    changePartitions(table, altered, () -> source.alterPartitions(table, altered));
  }

  @Override
  public void renamePartition(Table table, Partition partition, List<String> newValues) {
    changeTables(() -> source.renamePartition(table, partition, newValues), table);
  }

  @Override
  public void dropPartitions(Table table, List<Partition> dropped, Disposal files) {
    changeTables(() -> source.dropPartitions(table, dropped, files), table);
  }

  @Override
  public void exchangePartitions(Table from, Table to, Map<String, String> partialSpec) {
    changeTables(() -> source.exchangePartitions(from, to, partialSpec), from, to);
  }

  @Override
  public List<Constraint> constraints(Table table) {
    return constraints.get(
        Map.entry(constraintVersion.get(), table.name()), key -> source.constraints(table));
  }

  @Override
  public void announce(Table table, Insertion insertion) {
    source.announce(table, insertion);
  }

  @Override
  public Map<TableName, List<Constraint>> foreignKeysTo(Table parent) {
    return source.foreignKeysTo(parent);
  }

  @Override
  public void addConstraints(Table table, List<Constraint> added) {
    changeTables(() -> source.addConstraints(table, added), table);
  }

  @Override
  public void dropConstraint(Table table, String name) {
    changeTables(() -> source.dropConstraint(table, name), table);
  }

  @Override
  public List<ColumnStatistics> columnStatistics(
      Table table, List<String> partitionValues, List<String> columns) {
    return source.columnStatistics(table, partitionValues, columns);
  }

  @Override
  public void setColumnStatistics(
      Table table, Map<List<String>, List<ColumnStatistics>> statistics) {
    changeTables(() -> source.setColumnStatistics(table, statistics), table);
  }

  private CachedPartitions cached(Table table) {
    return partitions.get(table.name(), name -> new CachedPartitions(source, table));
  }

  private void changeDatabase(String name, Runnable change) {
    try {
      change.run();
    } finally {
      databases.invalidate(name);
      databaseNames.invalidate(ONLY_KEY);
    }
  }

  private void changeTables(Runnable change, Table... changed) {
    try {
      change.run();
    } finally {
      Arrays.stream(changed).forEach(table -> forget(table.name()));
    }
  }

  /**
   * Keeps the table's other partitions, so that an insert does not make the next query read them
   * all again.
   */
  private void changePartitions(Table table, List<Partition> changed, Runnable change) {
    try {
      change.run();
    } catch (RuntimeException e) {
      forget(table.name());
      throw e;
    }
    // Unlike computeIfPresent, this waits for a load in progress.
    partitions
        .asMap()
        .compute(
            table.name(),
            (name, cached) -> {
              if (cached != null) {
                cached.changed(
                    changed.stream()
                        .map(partition -> table.partitionName(partition.values()))
                        .toList());
              }
              return cached;
            });
  }

  private void forget(TableName name) {
    tables.invalidate(name);
    tableNames.invalidate(name.database());
    partitions.invalidate(name);
    constraintVersion.incrementAndGet();
  }
}
