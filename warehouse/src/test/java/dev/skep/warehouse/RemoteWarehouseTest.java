package dev.skep.warehouse;

import static dev.skep.warehouse.WarehouseUser.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.catalog.Database;
import dev.skep.api.catalog.StorageFormat;
import dev.skep.api.catalog.WriteMode;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import dev.skep.warehouse.catalog.Disposal;
import dev.skep.warehouse.commit.ReadSet;
import dev.skep.warehouse.commit.StagedWrite;
import dev.skep.warehouse.commit.Transfer;
import dev.skep.warehouse.metastore.Metastore;
import dev.skep.warehouse.metastore.MetastoreClient;
import dev.skep.warehouse.table.Table;
import java.io.IOException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import skep.hms.api.GetTableRequest;
import skep.hms.api.SkewedInfo;

/** A Hive 2.3 metastore server, with the tables on HDFS. */
@Tag("slow")
class RemoteWarehouseTest extends WarehouseContract {
  @TempDir static java.nio.file.Path data;
  private static MiniDFSCluster hdfs;
  private static MetastoreServer server;
  private static Settings settings;
  private static Warehouse warehouse;

  @BeforeAll
  static void start() throws IOException {
    hdfs = Hdfs.start(data.resolve("hdfs"));
    server = new MetastoreServer(data.resolve("server"), hdfs.getURI() + "/user/hive/warehouse");
    settings =
        WarehouseUser.settingsIn(data.resolve("skep"))
            .with(
                Map.of(
                    "fs.defaultFS",
                    hdfs.getURI().toString(),
                    "hive.metastore.uris",
                    "thrift://127.0.0.1:" + MetastoreServer.freePort() + ", " + server.uri(),
                    "hive.metastore.connect.retries",
                    "1",
                    "hive.metastore.batch.retrieve.max",
                    "4"));
    warehouse = Warehouse.open(settings);
  }

  @AfterAll
  static void stop() {
    warehouse.close();
    server.close();
    hdfs.close();
  }

  @Override
  Warehouse warehouse() {
    return warehouse;
  }

  @Test
  void aRestartIsRiddenOutAndAWriteDuringItChangesNothing() {
    Table table = client.create(KEY);
    client.append(table, "a/1");
    try (StagedWrite write = client.stage(table, WriteMode.OVERWRITE)) {
      server.close();
      assertThatThrownBy(() -> write.commit(List.of(client.file(write, "a/2")), ReadSet.empty()))
          .hasMessageContaining("Could not connect to the metastore");
    } finally {
      server.start();
    }
    assertThat(client.tree(table)).containsExactly("k=a/000000_0");
    client.append(table, "b/3");
    assertThat(client.rows(table)).containsExactly("a/1", "b/3");
  }

  @Test
  void aWriteWhoseAnswerIsLostIsNotRepeatedAndIsFinishedLater() throws IOException {
    Table table = client.create(KEY);
    try (Relay relay = new Relay(URI.create(server.uri()).getPort());
        Warehouse relayed =
            Warehouse.open(
                settings.with("hive.metastore.uris", "thrift://127.0.0.1:" + relay.port()))) {
      relay.loseAnswerTo("add_partitions_req");
      assertThat(
              catchThrowableOfType(
                      SkepException.class, () -> WarehouseUser.of(relayed).append(table, "a/1"))
                  .code())
          .isEqualTo(ErrorCode.COMMIT_UNFINISHED);
      assertThat(relay.timesSeen()).isEqualTo(1);
      assertThat(client.rows(table)).containsExactly("a/1");
      assertThat(client.tree(table)).containsExactly("k=a/000000_0");

      relay.cutConnections();
      WarehouseUser.of(relayed)
          .catalog()
          .addPartitions(table, List.of(WarehouseUser.partitionOf(table, "b")));
      relay.cutConnections();
      assertThat(WarehouseUser.of(relayed).catalog().partitionNames(table))
          .containsExactly("k=a", "k=b");
    }
  }

  @Test
  void waitingForAConnectionCanBeCancelledAndTimesOut() {
    Settings scarce =
        settings.with(
            Map.of(
                "skep.metastore.connections", "1", "hive.metastore.client.socket.timeout", "3s"));
    try (Metastore metastore = Metastore.open(scarce, warehouse.hadoopConf(), null)) {
      Supplier<String> second = () -> metastore.read("read", MetastoreClient::getVersion);
      metastore.write(
          "hold the only connection",
          held -> {
            assertThat(errorOfCancelled(second)).isEqualTo(ErrorCode.CANCELLED);
            assertThatThrownBy(second::get).hasMessageContaining("Gave up waiting");
          });
      assertThat(second.get()).isNotEmpty();
    }
  }

  @Test
  void waitingForAServerThatIsDownCanBeCancelled() {
    Settings down =
        settings.with(
            Map.of(
                "hive.metastore.uris", "thrift://127.0.0.1:" + MetastoreServer.freePort(),
                "hive.metastore.connect.retries", "2",
                "hive.metastore.client.connect.retry.delay", "60s"));
    assertThat(errorOfCancelled(() -> Metastore.open(down, warehouse.hadoopConf(), null)))
        .isEqualTo(ErrorCode.CANCELLED);
  }

  private static ErrorCode errorOfCancelled(Supplier<?> waiting) {
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();
    return catchThrowableOfType(
            SkepException.class, () -> new CurrentStatement(cancellation).call(waiting))
        .code();
  }

  @Test
  void anotherServersWriteIsSeenAtOnce() {
    Table table = client.create(KEY);
    assertThat(client.rows(table)).isEmpty();
    try (Warehouse other = Warehouse.open(settings)) {
      CompletableFuture<Void> theirs =
          CompletableFuture.runAsync(
              () ->
                  IntStream.range(0, 4)
                      .forEach(i -> WarehouseUser.of(other).append(table, "a/theirs" + i)));
      IntStream.range(0, 4).forEach(i -> client.append(table, "a/ours" + i));
      theirs.join();
    }
    assertThat(client.rows(table)).hasSize(8).doesNotHaveDuplicates();
    assertThat(catalog.partition(table, List.of("a")).orElseThrow().properties())
        .containsEntry("numRows", "8");
  }

  @Test
  void altersKeepWhatSkepDoesNotModel() {
    Table table = client.create(KEY);
    String name = table.name().table();
    SkewedInfo skew = new SkewedInfo(List.of("value"), List.of(List.of("x")), Map.of());
    try (Metastore hive = Metastore.open(settings, warehouse.hadoopConf(), null)) {
      Supplier<skep.hms.api.Table> stored =
          () ->
              hive.read(
                  "read",
                  thrift -> thrift.get_table_req(new GetTableRequest("default", name)).getTable());
      var original = stored.get();
      original.setRetention(7);
      original.putToParameters("theirs", "1");
      original.getSd().setSkewedInfo(skew);
      original.getSd().putToParameters("p", "q");
      hive.write("alter", thrift -> thrift.alter_table("default", name, original));

      catalog.alterTable(
          table,
          table
              .withStorage(table.storage().withFormat(StorageFormat.ORC))
              .withProperties(Map.of("ours", "2")));
      var altered = stored.get();
      assertThat(altered.getRetention()).isEqualTo(7);
      assertThat(altered.getParameters()).containsEntry("theirs", "1").containsEntry("ours", "2");
      assertThat(altered.getSd().getSkewedInfo()).isEqualTo(skew);
      assertThat(altered.getSd().getParameters()).containsEntry("p", "q");
    }
  }

  @Test
  void aReaderNeedsNoWritePermission() throws Exception {
    Table table = client.create(WarehouseUser.definition(Table.Kind.EXTERNAL));
    client.append(table, "1");
    UserGroupInformation.createUserForTesting("guest", new String[] {"guests"})
        .doAs(
            (PrivilegedExceptionAction<Void>)
                () -> {
                  assertThatThrownBy(() -> client.append(table, "2"))
                      .hasMessageContaining("Permission denied");
                  assertThat(client.rows(table)).containsExactly("1");
                  assertThat(
                          warehouse.exclusively(
                              catalog, table, new Cancellation(), () -> "altered"))
                      .isEqualTo("altered");
                  return null;
                });
  }

  @Test
  void aPartitionMayLiveOnAnotherFileSystem() {
    Table table = client.create(KEY);
    Path local = new Path(data.resolve("elsewhere").toUri());
    catalog.addPartitions(
        table,
        List.of(
            WarehouseUser.partitionOf(table, "far")
                .withStorage(table.storage().withLocation(local.toString()))));
    client.append(table, "far/1", "near/2");
    client.overwrite(table, "far/3");
    assertThat(client.rows(table)).containsExactly("far/3", "near/2");
    assertThat(client.tree(local)).containsExactly("000000_0");
  }

  @Test
  void loadMovesFilesFromEitherFileSystem() {
    Table table = client.create();
    List<Path> sources =
        List.of(
            client.put(new Path(hdfs.getURI() + "/in/a.txt"), "1"),
            client.put(new Path(data.resolve("in/a.txt").toUri()), "2"));
    try (StagedWrite write = client.stage(table, WriteMode.APPEND)) {
      write.load(
          sources.stream().flatMap(source -> warehouse.list(source).stream()).toList(),
          Transfer.MOVE);
    }
    assertThat(client.tree(table)).containsExactly("a.txt", "a_copy_1.txt");
    assertThat(sources).noneMatch(client::exists);
  }

  @Test
  void replacedFilesGoToTheTrashUnlessTheTableSaysNot() throws IOException {
    Table table = client.create();
    Table purging =
        client.create(
            WarehouseUser.definition(Table.Kind.MANAGED)
                .withProperties(Map.of("auto.purge", "true")));
    for (Table each : List.of(table, purging)) {
      client.append(each, "old");
      client.overwrite(each, "new");
    }
    assertThat(client.tree(hdfs.getFileSystem().getTrashRoot(table.storage().path())))
        .anyMatch(
            path -> path.contains("/" + table.name().table() + "/") && path.endsWith("/000000_0"))
        .noneMatch(path -> path.contains("/" + purging.name().table() + "/"));
  }

  @Test
  void aVitalDirectoryIsKnownUnderAnyName() throws IOException {
    int port = hdfs.getNameNodePort();
    String here = "hdfs://localhost:" + port;
    Table bystander = client.create();
    catalog.createDatabase(
        new Database("far", null, here + "/lake/far", "tester", Database.OwnerType.USER, Map.of()));
    Settings aliased =
        settings.with(
            Map.of(
                "hive.metastore.warehouse.dir",
                "/not/the/metastores",
                "dfs.nameservices",
                "service",
                "dfs.ha.namenodes.service",
                "one",
                "dfs.namenode.rpc-address.service.one",
                "localhost:" + port,
                "dfs.client.failover.proxy.provider.service",
                ConfiguredFailoverProxyProvider.class.getName(),
                "fs.viewfs.mounttable.view.link./mounted",
                here + "/user",
                "fs.viewfs.mounttable.view.link./everything",
                here + "/"));
    try (Warehouse other = Warehouse.open(aliased)) {
      WarehouseUser user = WarehouseUser.of(other);
      for (String name :
          List.of(
              "/user/hive/warehouse/",
              "/user/hive/warehouse/t/../..",
              "/.reserved/raw/user/hive",
              "/lake",
              "/lake/far",
              "hdfs://LOCALHOST:" + port + "/user/hive/warehouse",
              "hdfs://LOCALHOST:" + port + "/not",
              "hdfs://127.0.0.1:" + port + "/user/hive",
              "hdfs://service/user/hive/warehouse",
              "hdfs://service/lake/far",
              "viewfs://view/mounted/hive/warehouse",
              "viewfs://view/everything")) {
        assertThatThrownBy(() -> user.stage(WarehouseUser.directory(new Path(name))), name)
            .hasMessageStartingWith("Refusing to overwrite");
      }
      for (String name : List.of("hdfs://service/lake/near", "hdfs://service/lake/far/export")) {
        user.write(WarehouseUser.directory(new Path(name)), "row");
        assertThat(user.tree(new Path(name))).containsExactly("000000_0");
      }
      Table careless =
          user.create(
              WarehouseUser.at(
                  WarehouseUser.definition(Table.Kind.MANAGED),
                  "hdfs://127.0.0.1:" + port + "/user/hive/warehouse"));
      user.catalog().dropTable(careless, Disposal.PURGE);
      assertThat(client.exists(bystander.storage().path())).isTrue();
    }
    catalog.dropDatabase("far");
    assertThat(client.exists(new Path(here + "/lake/far"))).isFalse();
  }
}
