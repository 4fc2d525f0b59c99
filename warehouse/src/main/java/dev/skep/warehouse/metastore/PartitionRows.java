package dev.skep.warehouse.metastore;

import dev.skep.warehouse.metastore.DetailTable.Entries;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.SkewedInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.model.MColumnDescriptor;
import org.apache.hadoop.hive.metastore.model.MPartition;
import org.apache.hadoop.hive.metastore.model.MSerDeInfo;
import org.apache.hadoop.hive.metastore.model.MStorageDescriptor;

/**
 * The SQL rows of one table's partitions, in Hive 2.3's schema. It serves one call, inside that
 * call's transaction. Skewed storage is left to Hive.
 *
 * <p>Every statement finds its rows by a key. Derby locks the rows that it scans past, so a scan
 * would wait for other tables' transactions, and make them wait.
 */
final class PartitionRows {
  private final Statements sql;
  private final ToLongFunction<Class<?>> newIds;
  private final long table;
  private final long tableColumns;
  private final Map<Long, Entries> columnLists = new HashMap<>();
  private final StatisticsRows statistics;

  private PartitionRows(Statements sql, ToLongFunction<Class<?>> newIds, List<Object> ids) {
    this.sql = sql;
    this.newIds = newIds;
    this.table = (Long) ids.get(0);
    this.tableColumns = (Long) ids.get(1);
    this.statistics = new StatisticsRows(sql, newIds);
  }

  /**
   * Returns nothing if there is no such table.
   *
   * @param newIds gives an unused identifier for a class of Hive's object model
   */
  static Optional<PartitionRows> of(
      Statements sql, ToLongFunction<Class<?>> newIds, String database, String table)
      throws SQLException {
    return sql
        .rows(
            "SELECT t.TBL_ID, (SELECT CD_ID FROM SDS s WHERE s.SD_ID = t.SD_ID) FROM TBLS t"
                + " WHERE TBL_NAME = ? AND DB_ID = (SELECT DB_ID FROM DBS WHERE NAME = ?)",
            normalised(table),
            normalised(database))
        .stream()
        .findFirst()
        .map(ids -> new PartitionRows(sql, newIds, ids));
  }

  static String normalised(String identifier) {
    return identifier.trim().toLowerCase(Locale.ROOT);
  }

  StatisticsRows statistics() {
    return statistics;
  }

  List<String> keys() throws SQLException {
    return sql
        .rows("SELECT PKEY_NAME FROM PARTITION_KEYS WHERE TBL_ID = ? ORDER BY INTEGER_IDX", table)
        .stream()
        .map(row -> (String) row.get(0))
        .toList();
  }

  Optional<Long> find(String name) throws SQLException {
    return sql
        .ids(
            "SELECT PART_ID FROM PARTITIONS --DERBY-PROPERTIES index=UNIQUEPARTITION\n"
                + "WHERE PART_NAME = ? AND TBL_ID = ?",
            name,
            table)
        .stream()
        .findFirst();
  }

  /** Returns those that exist, ordered by name. */
  Set<Long> findAll(List<String> names) throws SQLException {
    Set<Long> found = new LinkedHashSet<>();
    for (String name : new TreeSet<>(names)) {
      find(name).ifPresent(found::add);
    }
    return found;
  }

  List<Long> all() throws SQLException {
    return sql.ids(
        "SELECT PART_ID FROM PARTITIONS --DERBY-PROPERTIES index=PARTITIONS_N50\nWHERE TBL_ID = ?",
        table);
  }

  private long storageOf(long partition) throws SQLException {
    return (Long) partitionRow(partition).get(2);
  }

  /** Whether the partition has storage, which a view's lacks, and is not skewed. */
  boolean isPlain(long partition) throws SQLException {
    Object storage = partitionRow(partition).get(2);
    return storage != null
        && sql.ids("SELECT SD_ID FROM SKEWED_COL_NAMES WHERE SD_ID = ?", storage).isEmpty();
  }

  /** Reads a plain partition, without the names of its database and table. */
  Partition read(long id) throws SQLException {
    List<Object> row = partitionRow(id);
    Partition partition = new Partition();
    partition.setCreateTime((Integer) row.get(0));
    partition.setLastAccessTime((Integer) row.get(1));
    partition.setSd(readStorage((Long) row.get(2)));
    partition.setValues(DetailTable.PARTITION_KEY_VALS.read(sql, id).toList(PartitionRows::text));
    partition.setParameters(DetailTable.PARTITION_PARAMS.read(sql, id).toMap());
    return partition;
  }

  private StorageDescriptor readStorage(long id) throws SQLException {
    List<Object> row = storageRow(id);
    long serde = (Long) row.get(7);
    List<Object> serdeRow = serdeRow(serde);
    StorageDescriptor storage =
        new StorageDescriptor(
            storedColumns((Long) row.get(0))
                .toList(
                    cells ->
                        new FieldSchema(text(cells), (String) cells.get(1), (String) cells.get(2))),
            (String) row.get(1),
            (String) row.get(2),
            (String) row.get(3),
            row.get(5).equals("Y"),
            (Integer) row.get(4),
            new SerDeInfo(
                text(serdeRow),
                (String) serdeRow.get(1),
                DetailTable.SERDE_PARAMS.read(sql, serde).toMap()),
            DetailTable.BUCKETING_COLS.read(sql, id).toList(PartitionRows::text),
            DetailTable.SORT_COLS
                .read(sql, id)
                .toList(cells -> new Order(text(cells), (Integer) cells.get(1))),
            DetailTable.SD_PARAMS.read(sql, id).toMap());
    storage.setStoredAsSubDirectories(row.get(6).equals("Y"));
    storage.setSkewedInfo(new SkewedInfo(new ArrayList<>(), new ArrayList<>(), new HashMap<>()));
    return storage;
  }

  private static String text(List<?> cells) {
    return (String) cells.get(0);
  }

  private List<Object> partitionRow(long id) throws SQLException {
    return sql.row(
        "SELECT CREATE_TIME, LAST_ACCESS_TIME, SD_ID FROM PARTITIONS WHERE PART_ID = ?", id);
  }

  /** Returns the cells in the order of {@link #storageCells}. */
  private List<Object> storageRow(long id) throws SQLException {
    return sql.row(
        "SELECT CD_ID, LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, NUM_BUCKETS, IS_COMPRESSED,"
            + " IS_STOREDASSUBDIRECTORIES, SERDE_ID FROM SDS WHERE SD_ID = ?",
        id);
  }

  private List<Object> serdeRow(long id) throws SQLException {
    return sql.row("SELECT NAME, SLIB FROM SERDES WHERE SERDE_ID = ?", id);
  }

  private Entries storedColumns(long id) throws SQLException {
    Entries columns = columnLists.get(id);
    if (columns == null) {
      columns = DetailTable.COLUMNS_V2.read(sql, id);
      columnLists.put(id, columns);
    }
    return columns;
  }

  void insert(String name, Partition partition) throws SQLException {
    long id = newIds.applyAsLong(MPartition.class);
    long storage = newIds.applyAsLong(MStorageDescriptor.class);
    long serde = newIds.applyAsLong(MSerDeInfo.class);
    StorageDescriptor given = partition.getSd();
    sql.update(
        "INSERT INTO SERDES (NAME, SLIB, SERDE_ID) VALUES (?, ?, ?)",
        with(serdeCells(given), serde));
    sql.update(
        "INSERT INTO SDS (CD_ID, LOCATION, INPUT_FORMAT, OUTPUT_FORMAT, NUM_BUCKETS, IS_COMPRESSED,"
            + " IS_STOREDASSUBDIRECTORIES, SERDE_ID, SD_ID) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        with(storageCells(given, columnList(given.getCols(), tableColumns), serde), storage));
    sql.update(
        "INSERT INTO PARTITIONS (PART_ID, CREATE_TIME, LAST_ACCESS_TIME, PART_NAME, SD_ID, TBL_ID)"
            + " VALUES (?, ?, ?, ?, ?, ?)",
        id,
        partition.getCreateTime(),
        partition.getLastAccessTime(),
        name,
        storage,
        table);
    DetailTable.PARTITION_KEY_VALS.write(
        sql, id, Entries.NONE, Entries.of(partition.getValues(), Collections::singletonList));
    for (Details details : details(partition, id, storage, serde)) {
      details.table().write(sql, details.owner(), Entries.NONE, details.entries());
    }
  }

  /** Returns whether the partition has left its list of columns for another. */
  boolean update(long id, Partition partition) throws SQLException {
    List<Object> row = partitionRow(id);
    long storage = (Long) row.get(2);
    StorageDescriptor given = partition.getSd();
    List<Object> old = storageRow(storage);
    long oldColumns = (Long) old.get(0);
    long serde = (Long) old.get(old.size() - 1);
    long columns = columnList(given.getCols(), oldColumns);
    List<Object> cells = storageCells(given, columns, serde);
    if (!cells.equals(old)) {
      sql.update(
          "UPDATE SDS SET CD_ID = ?, LOCATION = ?, INPUT_FORMAT = ?, OUTPUT_FORMAT = ?,"
              + " NUM_BUCKETS = ?, IS_COMPRESSED = ?, IS_STOREDASSUBDIRECTORIES = ?, SERDE_ID = ?"
              + " WHERE SD_ID = ?",
          with(cells, storage));
    }
    if (!serdeRow(serde).equals(serdeCells(given))) {
      sql.update(
          "UPDATE SERDES SET NAME = ?, SLIB = ? WHERE SERDE_ID = ?",
          with(serdeCells(given), serde));
    }
    List<Object> times = List.of(partition.getCreateTime(), partition.getLastAccessTime());
    if (!times.equals(row.subList(0, 2))) {
      sql.update(
          "UPDATE PARTITIONS SET CREATE_TIME = ?, LAST_ACCESS_TIME = ? WHERE PART_ID = ?",
          with(times, id));
    }
    for (Details details : details(partition, id, storage, serde)) {
      DetailTable where = details.table();
      where.write(sql, details.owner(), where.read(sql, details.owner()), details.entries());
    }
    if (columns != oldColumns) {
      statistics.keepOnly(id, given.getCols());
    }
    return columns != oldColumns;
  }

  /** Gives every partition the columns that the table has now. */
  void takeColumnsOfTable(List<FieldSchema> columns) throws SQLException {
    for (long id : all()) {
      sql.update("UPDATE SDS SET CD_ID = ? WHERE SD_ID = ?", tableColumns, storageOf(id));
      statistics.keepOnly(id, columns);
    }
  }

  /** Makes the partitions that lie in a table's directory follow its move. */
  void relocate(Path from, Path to) throws SQLException {
    String prefix = from.toUri().getPath();
    for (long id : all()) {
      long storage = storageOf(id);
      URI old = new Path((String) storageRow(storage).get(1)).toUri();
      if ((old.getPath() + "/").startsWith(prefix + "/")) {
        String moved = to.toUri().getPath() + old.getPath().substring(prefix.length());
        sql.update(
            "UPDATE SDS SET LOCATION = ? WHERE SD_ID = ?",
            new Path(old.getScheme(), old.getAuthority(), moved).toString(),
            storage);
      }
    }
  }

  /**
   * Drops a partition by taking it from its table, which leaves its rows to {@link DroppedRows}.
   * Its identifier becomes its name, because names must differ even among those with no table.
   */
  void detach(long id) throws SQLException {
    sql.update(
        "UPDATE PARTITIONS SET TBL_ID = NULL, PART_NAME = ? WHERE PART_ID = ?",
        Long.toString(id),
        id);
    // Hive finds statistics by the table's name, which the next table may have too.
    statistics.delete(id);
  }

  /** Returns a stored list that has these columns. Lists never change, so they can be shared. */
  private long columnList(List<FieldSchema> columns, long likely) throws SQLException {
    Entries wanted =
        Entries.of(
            columns,
            column ->
                Arrays.asList(normalised(column.getName()), column.getType(), column.getComment()));
    if (wanted.equals(storedColumns(likely))) {
      return likely;
    }
    for (Map.Entry<Long, Entries> known : columnLists.entrySet()) {
      if (known.getValue().equals(wanted)) {
        return known.getKey();
      }
    }
    long id = newIds.applyAsLong(MColumnDescriptor.class);
    sql.update("INSERT INTO CDS (CD_ID) VALUES (?)", id);
    DetailTable.COLUMNS_V2.write(sql, id, Entries.NONE, wanted);
    columnLists.put(id, wanted);
    return id;
  }

  private record Details(DetailTable table, long owner, Entries entries) {}

  private static List<Details> details(Partition partition, long id, long storage, long serde) {
    StorageDescriptor given = partition.getSd();
    return List.of(
        new Details(DetailTable.PARTITION_PARAMS, id, Entries.of(partition.getParameters())),
        new Details(DetailTable.SD_PARAMS, storage, Entries.of(given.getParameters())),
        new Details(
            DetailTable.BUCKETING_COLS,
            storage,
            Entries.of(given.getBucketCols(), Collections::singletonList)),
        new Details(
            DetailTable.SORT_COLS,
            storage,
            Entries.of(
                given.getSortCols(), key -> List.of(normalised(key.getCol()), key.getOrder()))),
        new Details(
            DetailTable.SERDE_PARAMS, serde, Entries.of(given.getSerdeInfo().getParameters())));
  }

  private static List<Object> storageCells(StorageDescriptor given, long columns, long serde) {
    return Arrays.asList(
        columns,
        given.getLocation(),
        given.getInputFormat(),
        given.getOutputFormat(),
        given.getNumBuckets(),
        given.isCompressed() ? "Y" : "N",
        given.isStoredAsSubDirectories() ? "Y" : "N",
        serde);
  }

  private static List<Object> serdeCells(StorageDescriptor given) {
    return Arrays.asList(
        given.getSerdeInfo().getName(), given.getSerdeInfo().getSerializationLib());
  }

  private static Object[] with(List<Object> cells, long id) {
    List<Object> all = new ArrayList<>(cells);
    all.add(id);
    return all.toArray();
  }
}
