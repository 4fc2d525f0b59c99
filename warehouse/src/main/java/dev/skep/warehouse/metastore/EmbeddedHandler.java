package dev.skep.warehouse.metastore;

import static org.apache.hadoop.hive.metastore.api.hive_metastoreConstants.DDL_TIME;

import dev.skep.warehouse.metastore.DerbyStore.TableChange;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.StatsSetupConst;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.MetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ColumnStatistics;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.InvalidObjectException;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SetPartitionsStatsRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Hive 2.3's handler, which also takes the names of databases that Hive 4 allows, and leaves work
 * on many partitions to a {@link DerbyStore}.
 */
final class EmbeddedHandler extends HMSHandler {
  /** Whether a listener is asked before each change, which it may refuse. */
  private final boolean hasGuards;

  private final boolean hasListeners;

  EmbeddedHandler(HiveConf configuration) throws MetaException {
    super("skep", configuration, false);
    this.hasGuards = names(configuration, "pre.event");
    this.hasListeners =
        hasGuards || names(configuration, "event") || names(configuration, "transactional.event");
  }

  private static boolean names(HiveConf configuration, String kindOfListener) {
    return !configuration
        .getTrimmed("hive.metastore." + kindOfListener + ".listeners", "")
        .isEmpty();
  }

  /** Only Hive's own code can tell listeners, so where there are any, its rule for names holds. */
  @Override
  public void create_database(Database database)
      throws AlreadyExistsException, InvalidObjectException, MetaException {
    if (hasListeners || MetaStoreUtils.validateName(database.getName(), null)) {
      super.create_database(database);
      return;
    }
    if (getMS().getAllDatabases().contains(database.getName())) {
      throw new AlreadyExistsException("Database " + database.getName() + " already exists");
    }
    Path directory = getWh().getDnsPath(new Path(database.getLocationUri()));
    if (!getWh().mkdirs(directory, true)) {
      throw new MetaException("Unable to create database path " + directory);
    }
    database.setLocationUri(directory.toString());
    getMS().createDatabase(database);
  }

  @Override
  public void drop_table_with_environment_context(
      String database, String table, boolean deleteData, @Nullable EnvironmentContext context)
      throws NoSuchObjectException, MetaException {
    try {
      // To delete their files, Hive must see the partitions.
      expect(deleteData ? TableChange.NONE : TableChange.DROP);
      super.drop_table_with_environment_context(database, table, deleteData, context);
    } finally {
      expect(TableChange.NONE);
    }
  }

  @Override
  public void alter_table_with_environment_context(
      String database, String name, Table table, @Nullable EnvironmentContext context)
      throws InvalidOperationException, MetaException {
    try {
      expect(
          says(context, StatsSetupConst.CASCADE)
              ? TableChange.ALTER_WITH_CASCADE
              : TableChange.ALTER);
      super.alter_table_with_environment_context(database, name, table, context);
    } finally {
      expect(TableChange.NONE);
    }
  }

  /** A guard may decide by the table's partitions, so they are not hidden from it. */
  private void expect(TableChange change) throws MetaException {
    if (!hasGuards && getMS() instanceof DerbyStore store) {
      store.expect(change);
    }
  }

  /** Hive's own code is needed to tell listeners, and to measure the partitions' files. */
  @Override
  public void alter_partitions_with_environment_context(
      String database,
      String table,
      List<Partition> partitions,
      @Nullable EnvironmentContext context)
      throws TException {
    if (!hasListeners
        && says(context, StatsSetupConst.DO_NOT_UPDATE_STATS)
        && getMS() instanceof DerbyStore store) {
      String now = String.valueOf(Instant.now().getEpochSecond());
      for (Partition partition : partitions) {
        if (!partition.isSetParameters()
            || partition.getParameters().getOrDefault(DDL_TIME, "0").equals("0")) {
          partition.putToParameters(DDL_TIME, now);
        }
      }
      if (store.tryAlterPartitions(database, table, partitions)) {
        return;
      }
    }
    super.alter_partitions_with_environment_context(database, table, partitions, context);
  }

  @Override
  public boolean set_aggr_stats_for(SetPartitionsStatsRequest request) throws TException {
    List<ColumnStatistics> partitions = request.getColStats();
    if (partitions.size() < 2 || request.isNeedMerge() || !(getMS() instanceof DerbyStore store)) {
      return super.set_aggr_stats_for(request);
    }
    long now = Instant.now().getEpochSecond();
    partitions.forEach(statistics -> statistics.getStatsDesc().setLastAnalyzed(now));
    store.writeStatistics(partitions);
    return true;
  }

  private static boolean says(@Nullable EnvironmentContext context, String flag) {
    return context != null
        && context.isSetProperties()
        && StatsSetupConst.TRUE.equals(context.getProperties().get(flag));
  }
}
