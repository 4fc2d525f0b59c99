package dev.skep.warehouse.catalog;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The metastore. Names come back sorted. IF EXISTS and IF NOT EXISTS are the caller's to check.
 *
 * <p>An alter keeps whatever the metastore holds that these records do not model. Properties are
 * written as given, statistics included: see {@link BasicStatistics}.
 */
public interface Catalog {
  List<String> databases();

  Optional<Database> database(String name);

  default Database requireDatabase(String name) {
    return database(name)
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.DATABASE_NOT_FOUND, "Database does not exist: " + name));
  }

  void createDatabase(Database database);

  /** Changes the owner, the properties or the location of the database of that name. */
  void alterDatabase(Database database);

  /** Drops a database that has no tables. For CASCADE, drop them first. */
  void dropDatabase(String name);

  /** The names of the tables and views. */
  List<String> tableNames(String database);

  /** Those of the named tables that exist, in the order given. */
  List<Table> tables(String database, List<String> names);

  Optional<Table> table(TableName name);

  default Table requireTable(TableName name) {
    return table(name)
        .orElseThrow(() -> new SkepException(ErrorCode.TABLE_NOT_FOUND, "Table not found " + name));
  }

  /** Creates a table and its directory, and returns it as the metastore recorded it. */
  Table createTable(Table table, List<Constraint> constraints);

  /**
   * Applies the difference between the two. A new name renames the table, and moves the files of a
   * managed table that is in its default location.
   */
  void alterTable(Table before, Table after);

  /** As {@link #alterTable}, and gives the new columns to every partition. */
  void alterTableCascade(Table before, Table after);

  void dropTable(Table table, Disposal files);

  /** Names such as {@code year=2024/month=1}. */
  List<String> partitionNames(Table table);

  /** The chosen partitions, ordered by name. */
  List<Partition> partitions(Table table, PartitionFilter filter);

  /** Those of the given partitions that exist, ordered by name. */
  List<Partition> partitionsWithValues(Table table, List<List<String>> values);

  default Optional<Partition> partition(Table table, List<String> values) {
    return partitionsWithValues(table, List.of(values)).stream().findFirst();
  }

  int partitionCount(Table table);

  /**
   * Adds partitions, none of which may exist, and makes their directories. A null location means
   * the default one.
   */
  void addPartitions(Table table, List<Partition> partitions);

  /** Replaces the storage and properties of the partitions with these values. Moves no files. */
  void alterPartitions(Table table, List<Partition> partitions);

  /** Gives a partition new values, and moves its files if the table is managed. */
  void renamePartition(Table table, Partition partition, List<String> newValues);

  void dropPartitions(Table table, List<Partition> partitions, Disposal files);

  /**
   * Moves the partitions that match a leading part of the key, with their files, to a table of the
   * same shape.
   */
  void exchangePartitions(Table source, Table target, Map<String, String> partialSpec);

  /** The table's constraints, ordered by kind. */
  List<Constraint> constraints(Table table);

  /** The foreign keys that refer to a table, by the table that declares them. */
  Map<TableName, List<Constraint>> foreignKeysTo(Table parent);

  void addConstraints(Table table, List<Constraint> constraints);

  void dropConstraint(Table table, String name);

  /**
   * The statistics of those of the columns that have any.
   *
   * @param partitionValues empty for the table itself
   */
  List<ColumnStatistics> columnStatistics(
      Table table, List<String> partitionValues, List<String> columns);

  /**
   * Stores statistics, and marks their columns as accurate.
   *
   * @param partitionValues empty for the table itself
   */
  void setColumnStatistics(
      Table table, List<String> partitionValues, List<ColumnStatistics> statistics);
}
