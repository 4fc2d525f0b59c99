package dev.skep.warehouse.metastore;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.launch.Threads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Deletes, in the background and in short transactions, the rows that {@link DerbyStore} leaves:
 * partitions of no table, and lists of columns that nothing uses. No call can see those, so a crash
 * needs no more than another sweep after the restart.
 */
final class DroppedRows implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DroppedRows.class);
  private static final Duration INTERVAL = Duration.ofSeconds(10);
  private static final int PER_TRANSACTION = 20;

  /** Each table comes before those that it refers to. */
  private static final List<String> OF_PARTITION =
      deletes(
          "PART_ID",
          "PARTITION_PARAMS",
          "PARTITION_KEY_VALS",
          "PART_COL_PRIVS",
          "PART_PRIVS",
          "PARTITIONS");

  private static final List<String> OF_STORAGE =
      deletes(
          "SD_ID",
          "SD_PARAMS",
          "BUCKETING_COLS",
          "SORT_COLS",
          "SKEWED_COL_NAMES",
          "SKEWED_COL_VALUE_LOC_MAP",
          "SDS");
  private static final List<String> OF_SERDE = deletes("SERDE_ID", "SERDE_PARAMS", "SERDES");
  private static final List<String> OF_COLUMNS = deletes("CD_ID", "COLUMNS_V2", "CDS");

  private final String url;
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(Threads.named("metastore-sweeper"));
  private final AtomicBoolean due = new AtomicBoolean(true);

  private interface Deletion {
    void of(Statements sql, long id) throws SQLException;
  }

  DroppedRows(String url) {
    this.url = url;
  }

  private static List<String> deletes(String key, String... tables) {
    return List.of(tables).stream()
        .map(table -> "DELETE FROM " + table + " WHERE " + key + " = ?")
        .toList();
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  void start() {
    Threads.repeat(sweeper, INTERVAL, this::sweepIfDue);
  }

  /** Call after a transaction that may have left rows has ended. */
  void noteMore() {
    due.set(true);
  }

  private void sweepIfDue() {
    if (due.getAndSet(false)) {
      try {
        sweep();
      } catch (SQLException e) {
        noteMore();
        LOG.warn("Could not yet delete the rows of dropped partitions: {}", e.toString());
      }
    }
  }

  void sweep() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statements sql = new Statements(connection)) {
      connection.setAutoCommit(false);
      try {
        deleteAll(
            connection,
            sql,
            "SELECT PART_ID FROM PARTITIONS WHERE TBL_ID IS NULL",
            DroppedRows::deletePartition);
        deleteAll(
            connection,
            sql,
            "SELECT CD_ID FROM CDS c WHERE NOT EXISTS (SELECT 1 FROM SDS s WHERE s.CD_ID = c.CD_ID)",
            DroppedRows::deleteColumnsIfUnused);
      } finally {
        connection.rollback();
      }
    }
  }

  private void deleteAll(Connection connection, Statements sql, String query, Deletion deletion)
      throws SQLException {
    for (List<Long> batch : Lists.partition(sql.ids(query), PER_TRANSACTION)) {
      if (sweeper.isShutdown()) {
        return;
      }
      for (long id : batch) {
        deletion.of(sql, id);
      }
      connection.commit();
    }
  }

  private static void deletePartition(Statements sql, long id) throws SQLException {
    List<Long> storages = sql.ids("SELECT SD_ID FROM PARTITIONS WHERE PART_ID = ?", id);
    run(sql, OF_PARTITION, id);
    // A partition of a view has no storage.
    for (Long storage : storages) {
      if (storage != null) {
        List<Long> serdes = sql.ids("SELECT SERDE_ID FROM SDS WHERE SD_ID = ?", storage);
        sql.update("DELETE FROM SKEWED_VALUES WHERE SD_ID_OID = ?", storage);
        run(sql, OF_STORAGE, storage);
        run(sql, OF_SERDE, serdes.get(0));
      }
    }
  }

  private static void deleteColumnsIfUnused(Statements sql, long id) throws SQLException {
    if (sql.rows("SELECT 1 FROM KEY_CONSTRAINTS WHERE PARENT_CD_ID = ? OR CHILD_CD_ID = ?", id, id)
        .isEmpty()) {
      run(sql, OF_COLUMNS, id);
    }
  }

  private static void run(Statements sql, List<String> deletes, Long id) throws SQLException {
    for (String delete : deletes) {
      sql.update(delete, id);
    }
  }

  /** Does not interrupt the sweep, since that would close Derby's files. */
  @Override
  public void close() {
    sweeper.shutdown();
    Uninterruptibles.awaitTerminationUninterruptibly(sweeper);
  }
}
