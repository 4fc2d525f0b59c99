package dev.skep.warehouse.catalog;

import dev.skep.api.catalog.Constraint;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** The part of the {@link Catalog} that concerns one table, temporary or not. */
public interface TableCatalog {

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
   * Returns the statistics, or none if the request fails. It suits a caller that can do without
   * them.
   */
  default List<ColumnStatistics> columnStatisticsIfReadable(
      Table table, List<String> partitionValues, List<String> columns) {
    try {
      return columnStatistics(table, partitionValues, columns);
    } catch (SkepException e) {
      LoggerFactory.getLogger(TableCatalog.class)
          .warn("Going on without statistics. {}", e.getMessage());
      return List.of();
    }
  }

  /**
   * Stores statistics, and marks their columns as accurate.
   *
   * @param statistics by the values of a partition, which are empty for the table itself
   */
  void setColumnStatistics(Table table, Map<List<String>, List<ColumnStatistics>> statistics);
}
