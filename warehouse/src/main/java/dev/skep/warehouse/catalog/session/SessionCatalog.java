package dev.skep.warehouse.catalog.session;

import dev.skep.api.catalog.Constraint;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.catalog.ColumnStatistics;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.catalog.Insertion;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.catalog.TableCatalog;
import dev.skep.warehouse.files.FileSystems;
import dev.skep.warehouse.files.ServerDirectories;
import dev.skep.warehouse.metastore.MetastoreSettings;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The metastore as one statement sees it, with the session's temporary tables on top. A temporary
 * table hides a table of the same name, and the filter hook may hide anything else.
 */
public final class SessionCatalog implements Catalog {
  private final Catalog shared;
  private final TemporaryTables temporary;
  private final MetadataFilter visible;
  private final Settings settings;
  private final Map<TableName, TableName> renames = new ConcurrentHashMap<>();

  public SessionCatalog(
      Catalog shared,
      SessionState session,
      FileSystems files,
      ServerDirectories directories,
      MetadataFilter visible) {
    this.visible = visible;
    this.shared = shared;
    this.settings = session.settings();
    this.temporary = new TemporaryTables(session, files, directories);
  }

  /** What this statement has done to the session's temporary tables. */
  public List<SessionChange> changes() {
    return temporary.changes();
  }

  /** The name that this statement has given to a table, if it has renamed it. */
  public Optional<TableName> newName(TableName old) {
    return Optional.ofNullable(renames.get(old));
  }

  /**
   * Reads a table again by its name. A temporary table is looked up only among temporary ones, and
   * a permanent one among permanent ones.
   */
  public Optional<Table> current(Table table) {
    return table.kind() == Table.Kind.TEMPORARY
        ? temporary.table(table.name())
        : shared.table(table.name());
  }

  /**
   * Includes the tables that the filter hook hides, for the checks that keep a statement away from
   * other tables' files.
   */
  public List<Table> everyTable(String database) {
    return Stream.concat(
            shared.tables(database, shared.tableNames(database)).stream(),
            tables(database, temporary.names(database)).stream())
        .toList();
  }

  @Override
  public List<String> databases() {
    return visible.databases(shared.databases());
  }

  @Override
  public Optional<Database> database(String name) {
    return shared.database(name).filter(visible::shows);
  }

  @Override
  public void createDatabase(Database database) {
    shared.createDatabase(database);
  }

  @Override
  public void alterDatabase(Database database) {
    shared.alterDatabase(database);
  }

  @Override
  public void dropDatabase(String name) {
    shared.dropDatabase(name);
  }

  @Override
  public List<String> tableNames(String database) {
    return Stream.concat(
            visible.tableNames(database, shared.tableNames(database)).stream(),
            temporary.names(database).stream())
        .distinct()
        .sorted()
        .toList();
  }

  @Override
  public List<Table> tables(String database, List<String> names) {
    Map<TableName, Table> stored = new HashMap<>();
    shared.tables(database, names).stream()
        .filter(visible::shows)
        .forEach(table -> stored.put(table.name(), table));
    return names.stream()
        .map(name -> new TableName(database, name))
        .flatMap(
            name -> temporary.table(name).or(() -> Optional.ofNullable(stored.get(name))).stream())
        .toList();
  }

  @Override
  public Optional<Table> table(TableName name) {
    return temporary.table(name).or(() -> shared.table(name).filter(visible::shows));
  }

  @Override
  public Table createTable(Table table, List<Constraint> constraints) {
    requireDatabase(table.name().database());
    return holder(table).createTable(table, constraints);
  }

  @Override
  public void alterTable(Table before, Table after) {
    holder(before).alterTable(before, after);
    if (!before.name().equals(after.name())) {
      renames.put(before.name(), after.name());
    }
  }

  @Override
  public void exchangePartitions(Table source, Table target, Map<String, String> partialSpec) {
    if (!holder(source).equals(holder(target))) {
      throw SkepException.notSupported(
          "exchanging partitions between a temporary table and a permanent one");
    }
    holder(source).exchangePartitions(source, target, partialSpec);
  }

  @Override
  public void announce(Table table, Insertion insertion) {
    if (table.kind() != Table.Kind.TEMPORARY && settings.get(MetastoreSettings.INSERT_EVENTS)) {
      shared.announce(table, insertion);
    }
  }

  @Override
  public Map<TableName, List<Constraint>> foreignKeysTo(Table parent) {
    return parent.kind() == Table.Kind.TEMPORARY ? Map.of() : shared.foreignKeysTo(parent);
  }

  @Override
  public Path defaultLocation(TableName name) {
    return shared.defaultLocation(name);
  }

  /** Where a table, temporary or not, goes if it names no location. */
  public Path defaultLocation(Table table) {
    return table.kind() == Table.Kind.TEMPORARY
        ? temporary.newLocation()
        : defaultLocation(table.name());
  }

  @Override
  public void alterTableCascade(Table before, Table after) {
    holder(before).alterTableCascade(before, after);
  }

  @Override
  public void dropTable(Table table, Disposal files) {
    holder(table).dropTable(table, files);
  }

  @Override
  public List<String> partitionNames(Table table) {
    return visible.partitionNames(table, holder(table).partitionNames(table));
  }

  @Override
  public List<Partition> partitions(Table table, PartitionFilter filter) {
    return visible.partitions(table, holder(table).partitions(table, filter));
  }

  @Override
  public List<Partition> partitionsWithValues(Table table, List<List<String>> values) {
    return holder(table).partitionsWithValues(table, values);
  }

  @Override
  public int partitionCount(Table table) {
    return holder(table).partitionCount(table);
  }

  @Override
  public void addPartitions(Table table, List<Partition> partitions) {
    holder(table).addPartitions(table, partitions);
  }

  @Override
  public void alterPartitions(Table table, List<Partition> partitions) {
    holder(table).alterPartitions(table, partitions);
  }

  @Override
  public void renamePartition(Table table, Partition partition, List<String> newValues) {
    holder(table).renamePartition(table, partition, newValues);
  }

  @Override
  public void dropPartitions(Table table, List<Partition> partitions, Disposal files) {
    holder(table).dropPartitions(table, partitions, files);
  }

  @Override
  public List<Constraint> constraints(Table table) {
    return holder(table).constraints(table);
  }

  @Override
  public void addConstraints(Table table, List<Constraint> constraints) {
    holder(table).addConstraints(table, constraints);
  }

  @Override
  public void dropConstraint(Table table, String name) {
    holder(table).dropConstraint(table, name);
  }

  @Override
  public List<ColumnStatistics> columnStatistics(
      Table table, List<String> partitionValues, List<String> columns) {
    return holder(table).columnStatistics(table, partitionValues, columns);
  }

  @Override
  public void setColumnStatistics(
      Table table, Map<List<String>, List<ColumnStatistics>> statistics) {
    holder(table).setColumnStatistics(table, statistics);
  }

  private TableCatalog holder(Table table) {
    return table.kind() == Table.Kind.TEMPORARY ? temporary : shared;
  }
}
