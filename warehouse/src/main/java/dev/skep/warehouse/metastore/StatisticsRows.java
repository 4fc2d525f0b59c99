package dev.skep.warehouse.metastore;

import dev.skep.warehouse.metastore.DetailTable.Entries;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.metastore.StatObjectConverter;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsObj;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.model.MPartition;
import org.apache.hadoop.hive.metastore.model.MPartitionColumnStatistics;
import org.apache.thrift.TException;

/** The SQL rows of partitions' column statistics, and the marks that say which are accurate. */
final class StatisticsRows {
  private final Statements sql;
  private final ToLongFunction<Class<?>> newIds;

  StatisticsRows(Statements sql, ToLongFunction<Class<?>> newIds) {
    this.sql = sql;
    this.newIds = newIds;
  }

  void write(long partition, ColumnStatistics statistics) throws SQLException, TException {
    List<String> names =
        statistics.getStatsObj().stream().map(ColumnStatisticsObj::getColName).toList();
    for (List<Object> row : rowsOf(partition)) {
      if (names.contains((String) row.get(1))) {
        deleteRow(row);
      }
    }
    for (ColumnStatisticsObj column : statistics.getStatsObj()) {
      insert(
          partition,
          StatObjectConverter.convertToMPartitionColumnStatistics(
              new MPartition(), statistics.getStatsDesc(), column));
    }
    editMarks(partition, marks -> StatsSetupConst.setColumnStatsState(marks, names));
  }

  private void insert(long partition, MPartitionColumnStatistics figures) throws SQLException {
    sql.update(
        "INSERT INTO PART_COL_STATS (CS_ID, PART_ID, DB_NAME, TABLE_NAME, PARTITION_NAME,"
            + " COLUMN_NAME, COLUMN_TYPE, LAST_ANALYZED, NUM_NULLS, NUM_DISTINCTS, NUM_TRUES,"
            + " NUM_FALSES, AVG_COL_LEN, MAX_COL_LEN, LONG_LOW_VALUE, LONG_HIGH_VALUE,"
            + " DOUBLE_LOW_VALUE, DOUBLE_HIGH_VALUE, BIG_DECIMAL_LOW_VALUE, BIG_DECIMAL_HIGH_VALUE)"
            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        newIds.applyAsLong(MPartitionColumnStatistics.class),
        partition,
        figures.getDbName(),
        figures.getTableName(),
        figures.getPartitionName(),
        figures.getColName(),
        figures.getColType(),
        figures.getLastAnalyzed(),
        figures.getNumNulls(),
        figures.getNumDVs(),
        figures.getNumTrues(),
        figures.getNumFalses(),
        figures.getAvgColLen(),
        figures.getMaxColLen(),
        figures.getLongLowValue(),
        figures.getLongHighValue(),
        figures.getDoubleLowValue(),
        figures.getDoubleHighValue(),
        figures.getDecimalLowValue(),
        figures.getDecimalHighValue());
  }

  /** Deletes the statistics of columns that have gone, or have changed their type. */
  void keepOnly(long partition, List<FieldSchema> columns) throws SQLException {
    List<String> stale = new ArrayList<>();
    for (List<Object> row : rowsOf(partition)) {
      String name = (String) row.get(1);
      if (columns.stream()
          .noneMatch(
              column ->
                  column.getName().equalsIgnoreCase(name)
                      && column.getType().equalsIgnoreCase((String) row.get(2)))) {
        deleteRow(row);
        stale.add(name);
      }
    }
    if (!stale.isEmpty()) {
      editMarks(partition, marks -> StatsSetupConst.removeColumnStatsState(marks, stale));
    }
  }

  void followRename(long partition, String database, String table) throws SQLException {
    sql.update(
        "UPDATE PART_COL_STATS SET DB_NAME = ?, TABLE_NAME = ? WHERE PART_ID = ?",
        PartitionRows.normalised(database),
        PartitionRows.normalised(table),
        partition);
  }

  void delete(long partition) throws SQLException {
    sql.update("DELETE FROM PART_COL_STATS WHERE PART_ID = ?", partition);
  }

  private List<List<Object>> rowsOf(long partition) throws SQLException {
    return sql.rows(
        "SELECT CS_ID, COLUMN_NAME, COLUMN_TYPE FROM PART_COL_STATS WHERE PART_ID = ?", partition);
  }

  private void deleteRow(List<Object> row) throws SQLException {
    sql.update("DELETE FROM PART_COL_STATS WHERE CS_ID = ?", row.get(0));
  }

  private void editMarks(long partition, Consumer<Map<String, String>> edit) throws SQLException {
    Entries before = DetailTable.PARTITION_PARAMS.read(sql, partition);
    Map<String, String> parameters = before.toMap();
    edit.accept(parameters);
    DetailTable.PARTITION_PARAMS.write(sql, partition, before, Entries.of(parameters));
  }
}
