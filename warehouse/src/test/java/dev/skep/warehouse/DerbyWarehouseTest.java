package dev.skep.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.skep.api.catalog.Bucketing;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.TableName;
import dev.skep.api.type.Column;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Storage;
import dev.skep.warehouse.table.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DerbyWarehouseTest extends WarehouseContract {
  @TempDir static Path data;
  private static Warehouse warehouse;

  @BeforeAll
  static void openAfterACrashDuringCreation() throws IOException {
    Files.writeString(
        Files.createDirectories(data.resolve("metastore.unfinished/half"))
            .resolve("service.properties"),
        "cut short");
    warehouse =
        Warehouse.open(
            WarehouseUser.settingsIn(data).with("hive.metastore.batch.retrieve.max", "4"));
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Override
  Warehouse warehouse() {
    return warehouse;
  }

  @Test
  void everythingSurvivesARestartAndNothingIsLeftLyingAround() {
    Table table = client.create(WarehouseUser.KEY);
    client.append(table, "a/1");
    warehouse.close();
    warehouse = Warehouse.open(WarehouseUser.settingsIn(data));
    assertThat(WarehouseUser.of(warehouse).rows(table)).containsExactly("a/1");
    assertThat(data.toFile().list()).isSubsetOf("metastore", "warehouse", "scratch");
    assertThat(new File(".").list()).doesNotContain("derby.log", "metastore_db");
  }

  @Test
  void partitionsAreStoredAsHivesOwnCodeReadsThem() throws TException {
    Table table = client.create(WarehouseUser.KEY);
    Storage sorted =
        table
            .storage()
            .withLocation(null)
            .withBucketing(
                new Bucketing(List.of("value"), List.of(new Bucketing.SortKey("value", false)), 3));
    catalog.addPartitions(
        table,
        List.of(
            new Partition(List.of("a/b"), sorted, Map.of("kept", "", "gone", "1"), 0),
            WarehouseUser.partitionOf(table, "c")));
    assertHiveReadsTheSame(table.name());

    Partition first = catalog.partition(table, List.of("a/b")).orElseThrow();
    List<Column> wider = List.of(WarehouseUser.VALUE, Column.ofString("more"));
    catalog.alterPartitions(
        table,
        List.of(
            first
                .withStorage(first.storage().withBucketing(null).withColumns(wider))
                .withProperties(Map.of("kept", "2", "new", "3"))));
    assertHiveReadsTheSame(table.name());
    Partition altered = catalog.partition(table, List.of("a/b")).orElseThrow();
    assertThat(altered.storage().columns()).isEqualTo(wider);
    assertThat(altered.storage().bucketing()).isNull();
    assertThat(altered.properties()).containsEntry("kept", "2").doesNotContainKey("gone");
  }

  private static void assertHiveReadsTheSame(TableName name) throws TException {
    ThriftHiveMetastore.Iface hive = warehouse.forHooks().client(ThriftHiveMetastore.Iface.class);
    List<String> names = hive.get_partition_names(name.database(), name.table(), (short) -1);
    assertThat(hive.get_partitions_by_names(name.database(), name.table(), names))
        .hasSize(2)
        .containsExactlyInAnyOrderElementsOf(
            hive.get_partitions(name.database(), name.table(), (short) -1));
  }

  @Test
  void theRowsOfADroppedTableAreDeletedAfterARestart() throws SQLException {
    Table table = client.create(WarehouseUser.KEY);
    client.append(table, "a/1", "b/2");
    client.drop(table);
    warehouse.close();
    warehouse = Warehouse.open(WarehouseUser.settingsIn(data));

    try (Connection derby = DriverManager.getConnection(derbyUrl());
        Statement sql = derby.createStatement()) {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () ->
                  !sql.executeQuery(
                          "SELECT PART_ID FROM PARTITIONS WHERE TBL_ID IS NULL UNION ALL SELECT CD_ID"
                              + " FROM CDS WHERE CD_ID NOT IN (SELECT CD_ID FROM SDS)")
                      .next());
    }
  }

  @Test
  void identifiersAreReservedInLargeBlocks() throws SQLException {
    client.append(client.create(WarehouseUser.KEY), "a/1");

    try (Connection derby = DriverManager.getConnection(derbyUrl());
        Statement sql = derby.createStatement();
        ResultSet next =
            sql.executeQuery(
                "SELECT NEXT_VAL FROM SEQUENCE_TABLE WHERE SEQUENCE_NAME LIKE '%.MPartition'")) {
      assertThat(next.next()).isTrue();
      assertThat(next.getLong(1)).isGreaterThan(1000);
    }
  }

  /** Derby does this by itself after an error such as a full disk. */
  @Test
  void theDatabaseIsBootedAgainAfterItHasShutDown() {
    Table table = client.create(WarehouseUser.KEY);
    client.append(table, "a/1");
    assertThatThrownBy(() -> DriverManager.getConnection(derbyUrl() + ";shutdown=true"))
        .hasMessageContaining("shutdown");

    client.append(table, "b/2");

    assertThat(client.rows(table)).containsExactly("a/1", "b/2");
  }

  private static String derbyUrl() {
    return "jdbc:derby:" + data.resolve("metastore");
  }

  @Test
  void anotherUserGetsTablesInItsOwnSchema(@TempDir Path other) {
    warehouse.close();
    try (Warehouse own =
        Warehouse.open(
            WarehouseUser.settingsIn(other).with("javax.jdo.option.ConnectionUserName", "hive"))) {
      WarehouseUser user = WarehouseUser.of(own);

      assertThat(user.rows(user.create(WarehouseUser.KEY))).isEmpty();
    } finally {
      warehouse =
          Warehouse.open(
              WarehouseUser.settingsIn(data).with("hive.metastore.batch.retrieve.max", "4"));
    }
  }

  @Test
  void aDatabaseCanBeGivenAnotherLocation() {
    catalog.createDatabase(
        new Database("moving", null, null, "ann", Database.OwnerType.USER, Map.of()));
    catalog.alterDatabase(
        catalog.requireDatabase("moving").withLocation("file:" + data.resolve("warehouse/moved")));
    assertThat(
            client
                .create(
                    WarehouseUser.definition(Table.Kind.MANAGED)
                        .withName(new TableName("moving", "t")))
                .storage()
                .location())
        .endsWith("/moved/t");
  }
}
