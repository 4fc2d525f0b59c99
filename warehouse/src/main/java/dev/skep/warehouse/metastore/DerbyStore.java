package dev.skep.warehouse.metastore;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.jdo.PersistenceManager;
import javax.jdo.datastore.JDOConnection;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.ColumnStatisticsDesc;
import org.apache.hadoop.hive.metastore.api.InvalidInputException;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.model.MPartition;
import org.apache.hadoop.hive.metastore.model.MPartitionColumnStatistics;
import org.apache.hadoop.hive.metastore.model.MSerDeInfo;
import org.apache.hadoop.hive.metastore.model.MStorageDescriptor;
import org.apache.thrift.TException;
import org.datanucleus.ExecutionContext;
import org.datanucleus.api.jdo.JDOPersistenceManager;
import org.datanucleus.metadata.AbstractClassMetaData;
import org.datanucleus.metadata.IdentityMetaData;

/**
 * The store for Skep's own Derby database, which changes partitions with plain SQL.
 *
 * <p>Hive loads and stores each partition as a graph of objects, which takes milliseconds. For a
 * large table it does that for half a minute in one transaction, whose locks stop Derby's other
 * users. Here each call is still one transaction, and gives the same rows, but it is short.
 */
public final class DerbyStore extends EmbeddedStore {
  /** What the call in progress does to all the partitions of a table. */
  enum TableChange {
    NONE,
    DROP,
    ALTER,
    ALTER_WITH_CASCADE
  }

  private interface Work<T> {
    T on(PartitionRows rows) throws SQLException, TException;
  }

  private static final String IDS_PER_BLOCK = "key-cache-size";

  private TableChange expected = TableChange.NONE;
  private boolean leftRows;

  /**
   * By default each five identifiers cost a commit, and so a flush of the disk. The setting for
   * that does not apply to Hive's classes, so their mappings are changed before the first is used.
   */
  @Override
  public PersistenceManager getPersistenceManager() {
    PersistenceManager session = super.getPersistenceManager();
    for (Class<?> model :
        List.of(
            MPartition.class,
            MStorageDescriptor.class,
            MSerDeInfo.class,
            MPartitionColumnStatistics.class)) {
      IdentityMetaData identity = mappingOf(model).getBaseIdentityMetaData();
      if (!identity.hasExtension(IDS_PER_BLOCK)) {
        identity.addExtension(IDS_PER_BLOCK, "1000");
      }
    }
    return session;
  }

  /**
   * Says what the next call will do. Until it reaches the table itself, the handler is told of no
   * partitions, so that it does not visit each. This store changes them together with the table.
   */
  void expect(TableChange change) {
    expected = change;
  }

  /** Whether there may be new work for {@link DroppedRows} since this was last asked. */
  boolean takeLeftRows() {
    boolean left = leftRows;
    leftRows = false;
    return left;
  }

  @Override
  public List<Partition> getPartitions(String database, String table, int most)
      throws MetaException, NoSuchObjectException {
    return expected == TableChange.NONE
        ? super.getPartitions(database, table, most)
        : new ArrayList<>();
  }

  /** Hive puts the identifiers into the text of its queries, which Derby then has to compile. */
  @Override
  public List<Partition> getPartitionsByNames(String database, String table, List<String> names)
      throws MetaException, NoSuchObjectException {
    Optional<List<Partition>> found =
        withRows(database, table, rows -> readIfPlain(rows, names)).flatMap(read -> read);
    if (found.isEmpty()) {
      return super.getPartitionsByNames(database, table, names);
    }
    for (Partition partition : found.get()) {
      partition.setDbName(PartitionRows.normalised(database));
      partition.setTableName(PartitionRows.normalised(table));
    }
    return found.get();
  }

  private static Optional<List<Partition>> readIfPlain(PartitionRows rows, List<String> names)
      throws SQLException {
    List<Partition> partitions = new ArrayList<>();
    for (long id : rows.findAll(names)) {
      if (!rows.isPlain(id)) {
        return Optional.empty();
      }
      partitions.add(rows.read(id));
    }
    return Optional.of(partitions);
  }

  @Override
  public boolean dropTable(String database, String table)
      throws MetaException, NoSuchObjectException, InvalidObjectException, InvalidInputException {
    expected = TableChange.NONE;
    withRows(database, table, rows -> detach(rows, rows.all()));
    return super.dropTable(database, table);
  }

  @Override
  public void dropPartitions(String database, String table, List<String> names)
      throws MetaException {
    withRows(database, table, rows -> detach(rows, rows.findAll(names)));
  }

  private boolean detach(PartitionRows rows, Collection<Long> partitions) throws SQLException {
    for (long partition : partitions) {
      rows.detach(partition);
      leftRows = true;
    }
    return true;
  }

  @Override
  public void alterTable(String database, String name, Table after)
      throws InvalidObjectException, MetaException {
    TableChange change = expected;
    expected = TableChange.NONE;
    if (change == TableChange.NONE || after.getPartitionKeysSize() == 0) {
      super.alterTable(database, name, after);
      return;
    }
    Table before = getTable(database, name);
    super.alterTable(database, name, after);
    withRows(after.getDbName(), after.getTableName(), rows -> follow(rows, before, after, change));
  }

  private boolean follow(PartitionRows rows, Table before, Table after, TableChange change)
      throws SQLException {
    if (change == TableChange.ALTER_WITH_CASCADE
        && !before.getSd().getCols().equals(after.getSd().getCols())) {
      rows.takeColumnsOfTable(after.getSd().getCols());
      leftRows = true;
    }
    if (!before.getDbName().equalsIgnoreCase(after.getDbName())
        || !before.getTableName().equalsIgnoreCase(after.getTableName())) {
      String from = before.getSd().getLocation();
      if (from != null && !from.equals(after.getSd().getLocation())) {
        rows.relocate(new Path(from), new Path(after.getSd().getLocation()));
      }
      for (long partition : rows.all()) {
        rows.statistics().followRename(partition, after.getDbName(), after.getTableName());
      }
    }
    return true;
  }

  @Override
  public boolean doesPartitionExist(String database, String table, List<String> values)
      throws MetaException {
    return withRows(
            database,
            table,
            rows -> {
              List<String> keys = rows.keys();
              if (keys.isEmpty() || keys.size() != values.size()) {
                throw new MetaException(
                    "Invalid partition key & values; keys %s, values %s".formatted(keys, values));
              }
              return rows.find(FileUtils.makePartName(keys, values)).isPresent();
            })
        .orElse(false);
  }

  @Override
  public boolean addPartitions(String database, String table, List<Partition> partitions)
      throws InvalidObjectException, MetaException {
    if (!partitions.stream().allMatch(DerbyStore::isPlain)
        || getTable(database, table).getParameters().containsKey("PARTITION_LEVEL_PRIVILEGE")) {
      return super.addPartitions(database, table, partitions);
    }
    return withRows(
            database,
            table,
            rows -> {
              List<String> keys = rows.keys();
              for (Partition partition : partitions) {
                rows.insert(FileUtils.makePartName(keys, partition.getValues()), partition);
              }
              return true;
            })
        .orElse(false);
  }

  /** Replaces the partitions, or changes nothing and returns false if Hive must do it. */
  boolean tryAlterPartitions(String database, String table, List<Partition> partitions)
      throws MetaException {
    if (!partitions.stream().allMatch(DerbyStore::isPlain)) {
      return false;
    }
    return withRows(
            database,
            table,
            rows -> {
              List<String> keys = rows.keys();
              List<Long> ids = new ArrayList<>();
              for (Partition partition : partitions) {
                Optional<Long> id = rows.find(FileUtils.makePartName(keys, partition.getValues()));
                if (id.isEmpty() || !rows.isPlain(id.get())) {
                  return false;
                }
                ids.add(id.get());
              }
              for (int i = 0; i < ids.size(); i++) {
                leftRows |= rows.update(ids.get(i), partitions.get(i));
              }
              return true;
            })
        .orElse(false);
  }

  /** Stores the statistics of some partitions of one table. */
  void writeStatistics(List<ColumnStatistics> partitions) throws MetaException {
    ColumnStatisticsDesc first = partitions.get(0).getStatsDesc();
    Optional<Boolean> written =
        withRows(
            first.getDbName(),
            first.getTableName(),
            rows -> {
              for (ColumnStatistics statistics : partitions) {
                String name = statistics.getStatsDesc().getPartName();
                long id =
                    rows.find(name)
                        .orElseThrow(() -> new MetaException("Partition not found " + name));
                rows.statistics().write(id, statistics);
              }
              return true;
            });
    if (written.isEmpty()) {
      throw new MetaException("Table not found " + first.getTableName());
    }
  }

  /** Whether the partition has storage, which a view's lacks, and is not skewed. */
  private static boolean isPlain(Partition partition) {
    StorageDescriptor storage = partition.getSd();
    return storage != null
        && storage.isSetSerdeInfo()
        && storage.getLocation() != null
        && (!storage.isSetSkewedInfo() || storage.getSkewedInfo().getSkewedColNamesSize() == 0);
  }

  /** Joins the open transaction, if there is one. Returns nothing if there is no such table. */
  private <T> Optional<T> withRows(String database, String table, Work<T> work)
      throws MetaException {
    openTransaction();
    boolean committed = false;
    try {
      Optional<T> result = onConnection(database, table, work);
      committed = commitTransaction();
      return result;
    } catch (MetaException e) {
      throw e;
    } catch (SQLException | TException e) {
      // The cause tells a deadlock, which is tried again, from other failures.
      throw (MetaException) new MetaException(e.getMessage()).initCause(e);
    } finally {
      if (!committed) {
        rollbackTransaction();
      }
    }
  }

  private <T> Optional<T> onConnection(String database, String table, Work<T> work)
      throws SQLException, TException {
    session().flush();
    JDOConnection lent = session().getDataStoreConnection();
    try (Statements sql = new Statements((Connection) lent.getNativeConnection())) {
      Optional<PartitionRows> rows = PartitionRows.of(sql, this::newId, database, table);
      return rows.isEmpty() ? Optional.empty() : Optional.of(work.on(rows.get()));
    } finally {
      lent.close();
    }
  }

  /** Takes an identifier from the same source as Hive's own objects do. */
  private long newId(Class<?> model) {
    Object id = context().getStoreManager().getStrategyValue(context(), mappingOf(model), -1);
    return ((Number) id).longValue();
  }

  private AbstractClassMetaData mappingOf(Class<?> model) {
    return context()
        .getMetaDataManager()
        .getMetaDataForClass(model, context().getClassLoaderResolver());
  }

  private ExecutionContext context() {
    return ((JDOPersistenceManager) session()).getExecutionContext();
  }
}
