package dev.skep.integration.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.skep.integration.Checkout;
import dev.skep.integration.Gate;
import dev.skep.integration.SkepServer;
import dev.skep.integration.Sql;
import dev.skep.integration.discovery.ZooKeeperServer;
import dev.skep.integration.workers.Background;
import dev.skep.warehouse.MetastoreServer;
import dev.skep.warehouse.Relay;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A server beside Hive, whose part the test plays in a metastore server and in ZooKeeper. */
@Tag("slow")
class SharedWithHiveTest {
  private static final String NAMESPACE = "/hive_zookeeper_namespace";
  private static final String WAITING = "Waiting for locks";
  private static final Path HOME = Checkout.newDirectory("metastore");

  private static MetastoreServer metastore;
  private static Relay relay;
  private static ZooKeeperServer zooKeeper;
  private static CuratorFramework nodes;
  private static ThriftHiveMetastore.Client hive;
  private static SkepServer server;

  private Sql sql;
  private String database;

  /** Hive's transaction managers. */
  enum Manager {
    DbTxnManager,
    DummyTxnManager
  }

  @BeforeAll
  static void start() throws Exception {
    metastore =
        new MetastoreServer(HOME.resolve("server"), HOME.resolve("warehouse").toUri().toString());
    int port = URI.create(metastore.uri()).getPort();
    relay = new Relay(port);
    TSocket socket = new TSocket("127.0.0.1", port);
    socket.open();
    hive = new ThriftHiveMetastore.Client(new TBinaryProtocol(socket));
    int zooKeeperPort = MetastoreServer.freePort();
    zooKeeper = new ZooKeeperServer(zooKeeperPort);
    nodes = CuratorFrameworkFactory.newClient("127.0.0.1:" + zooKeeperPort, new RetryOneTime(1));
    nodes.start();
    server =
        SkepServer.builder()
            .set("hive.metastore.uris", "thrift://127.0.0.1:" + relay.port())
            .set("hive.zookeeper.quorum", "127.0.0.1:" + zooKeeperPort)
            .start();
  }

  @AfterAll
  static void stop() throws IOException {
    server.close();
    nodes.close();
    zooKeeper.close();
    relay.close();
    metastore.close();
  }

  @BeforeEach
  void connect() {
    sql = server.connectToNewDatabase();
    database = sql.value("SELECT current_database()");
    sql.execute(
        Gate.DEFINITION,
        "CREATE TABLE t AS SELECT 1 id",
        "CREATE TABLE p (id INT) PARTITIONED BY (k STRING)",
        "INSERT INTO p VALUES (1, 'a'), (2, 'b')");
  }

  @AfterEach
  void disconnect() {
    sql.close();
  }

  private void lockWith(Manager manager) {
    sql.execute(
        "SET hive.support.concurrency=true",
        "SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr." + manager);
  }

  /** Takes a lock on a table as Hive would, until it is closed. */
  private AutoCloseable hiveLocks(Manager manager, String table, LockType type) throws Exception {
    if (manager == Manager.DbTxnManager) {
      LockComponent component = new LockComponent(type, LockLevel.TABLE, database);
      component.setTablename(table);
      long id = hive.lock(new LockRequest(List.of(component), "hive", "host")).getLockid();
      return () -> hive.unlock(new UnlockRequest(id));
    }
    String mode = type == LockType.EXCLUSIVE ? "EXCLUSIVE" : "SHARED";
    String node =
        nodes
            .create()
            .creatingParentsIfNeeded()
            .withMode(CreateMode.EPHEMERAL_SEQUENTIAL)
            .forPath("%s/%s/%s/LOCK-%s-".formatted(NAMESPACE, database, table, mode));
    return () -> nodes.delete().forPath(node);
  }

  /** Each lock in this test's database, such as {@code /p/k=a SHARED}. */
  private List<String> locks(Manager manager) throws Exception {
    if (manager == Manager.DummyTxnManager) {
      return locksBelow("");
    }
    return metastoreLocks().stream()
        .map(
            lock ->
                Stream.of(lock.getTablename(), lock.getPartname())
                        .filter(Objects::nonNull)
                        .map(name -> "/" + name)
                        .collect(Collectors.joining())
                    + (lock.getType() == LockType.EXCLUSIVE ? " EXCLUSIVE" : " SHARED"))
        .toList();
  }

  private List<ShowLocksResponseElement> metastoreLocks() throws TException {
    ShowLocksRequest request = new ShowLocksRequest();
    request.setDbname(database);
    return hive.show_locks(request).getLocks();
  }

  private List<String> locksBelow(String object) throws Exception {
    String path = NAMESPACE + "/" + database + object;
    List<String> found = new ArrayList<>();
    if (nodes.checkExists().forPath(path) != null) {
      for (String child : nodes.getChildren().forPath(path)) {
        found.addAll(
            child.startsWith("LOCK-")
                ? List.of(object + " " + child.split("-", -1)[1])
                : locksBelow(object + "/" + child));
      }
    }
    return found;
  }

  @ParameterizedTest
  @EnumSource
  void aStatementHoldsHivesLocksWhileItRunsAndNoLonger(Manager manager) throws Exception {
    lockWith(manager);
    sql.execute("CREATE TEMPORARY TABLE mine AS SELECT 1 id");
    try (Gate gate = new Gate()) {
      Background write =
          new Background(
              sql,
              "INSERT OVERWRITE TABLE t SELECT %s FROM p JOIN mine USING (id) WHERE k = 'a'"
                  .formatted(gate.whileRunning()));
      gate.awaitArrival();
      assertThat(locks(manager))
          .containsExactlyInAnyOrderElementsOf(
              manager == Manager.DbTxnManager
                  ? List.of("/t EXCLUSIVE", "/p/k=a SHARED")
                  : List.of("/t EXCLUSIVE", "/p/k=a SHARED", "/p SHARED", " SHARED"));
      write.cancel();
      assertThat(write.failure()).contains("cancelled");
      await().ignoreExceptions().untilAsserted(() -> assertThat(locks(manager)).isEmpty());
    }
    sql.error("SELECT assert_true(id = 0) FROM t");
    try (Statement open = sql.connection().createStatement();
        ResultSet unread = open.executeQuery("SELECT * FROM t")) {
      assertThat(locks(manager)).isEmpty();
      sql.execute("DROP DATABASE " + database + " CASCADE");
      assertThat(Sql.rows(unread)).containsExactly("1");
    }
    assertThat(locks(manager)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aReaderWaitsForHivesOverwriteAndListsTheFilesAfterIt(Manager manager) throws Exception {
    lockWith(manager);
    Path directory = HOME.resolve("warehouse/" + database + ".db/t");
    Background read;
    try (AutoCloseable lock = hiveLocks(manager, "t", LockType.EXCLUSIVE)) {
      Files.delete(directory.resolve("000000_0"));
      read = new Background(sql, "SELECT id FROM t");
      read.awaitLogLine(WAITING);
      sql.execute("EXPLAIN SELECT id FROM t", "SELECT * FROM p");
      Files.writeString(directory.resolve("from_hive"), "7\n");
    }
    assertThat(read.rows()).containsExactly("7");
  }

  @ParameterizedTest
  @EnumSource
  void aWriterGivesUpOrIsCancelledWhileHiveReads(Manager manager) throws Exception {
    lockWith(manager);
    try (AutoCloseable lock = hiveLocks(manager, "t", LockType.SHARED_READ)) {
      assertThat(sql.rows("SELECT id FROM t")).containsExactly("1");
      Background drop = new Background(sql, "DROP TABLE t");
      drop.awaitLogLine(WAITING);
      drop.cancel();
      assertThat(drop.failure()).contains("cancelled");

      sql.execute("SET hive.lock.numretries=2", "SET hive.lock.sleep.between.retries=100ms");
      for (String write :
          List.of(
              "INSERT INTO t VALUES (2)",
              "INSERT OVERWRITE TABLE t SELECT 2",
              "TRUNCATE TABLE t",
              "ALTER TABLE t RENAME TO u")) {
        SQLException error = sql.error(write);
        assertThat(error.getErrorCode()).isEqualTo(10);
        assertThat(error.getSQLState()).isEqualTo("42000");
        assertThat(error.getMessage()).contains("FAILED: Error in acquiring locks: Lock");
      }
      assertThat(locks(manager)).containsExactly("/t SHARED");
      sql.execute("SET hive.support.concurrency=false", "INSERT INTO t VALUES (3)");
    }
    assertThat(sql.rows("SELECT id FROM t")).containsExactlyInAnyOrder("1", "3");
  }

  @Test
  void aLockIsRenewedAndAWriteThatLosesItChangesNothing() throws Exception {
    lockWith(Manager.DbTxnManager);
    sql.execute("SET hive.txn.timeout=1s");
    try (Gate gate = new Gate()) {
      Background write =
          new Background(
              sql, "INSERT OVERWRITE TABLE t SELECT sum(" + gate.whileRunning() + ") FROM p");
      gate.awaitArrival();
      ShowLocksResponseElement first = metastoreLocks().get(0);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> metastoreLocks().get(0).getLastheartbeat() > first.getLastheartbeat());
      hive.unlock(new UnlockRequest(first.getLockid()));
      assertThat(write.failure()).contains("lost its locks");
    }
    assertThat(sql.rows("SELECT id FROM t")).containsExactly("1");
  }

  @Test
  void aCancelledWriteThatCannotStopGivesUpItsLocksAndNeverCommits() throws Exception {
    lockWith(Manager.DbTxnManager);
    try (Gate gate = new Gate()) {
      Background write =
          new Background(
              sql, "INSERT OVERWRITE TABLE t SELECT sum(" + gate.ignoringCancels() + ") FROM p");
      gate.awaitArrival();
      write.cancel();
      assertThat(write.failure()).contains("cancelled");
      await().ignoreExceptions().until(() -> metastoreLocks().isEmpty());
      assertThat(gate.hasBeenPassed()).isFalse();

      sql.execute("INSERT INTO t VALUES (7)");
      gate.open();
      await().until(gate::hasBeenPassed);
    }
    assertThat(sql.rows("SELECT id FROM t ORDER BY id")).containsExactly("1", "7");
  }

  @Test
  void theMetastoreLocksExternalTablesOnlyIfAsked() throws Exception {
    sql.execute("CREATE EXTERNAL TABLE outside (id INT)", "SET hive.lock.numretries=1");
    lockWith(Manager.DbTxnManager);
    try (AutoCloseable lock = hiveLocks(Manager.DbTxnManager, "outside", LockType.EXCLUSIVE)) {
      assertThat(sql.rows("SELECT * FROM outside")).isEmpty();
      sql.execute("SET hive.txn.ext.locking.enabled=true");
      assertThat(sql.error("SELECT * FROM outside").getErrorCode()).isEqualTo(10);
    }
  }

  @Test
  void writesToWhatExistsFireInsertEventsAndSurviveAFailingListener() throws IOException {
    sql.execute(
        "INSERT INTO t VALUES (2)",
        "SET hive.metastore.dml.events=true",
        "CREATE TABLE listener_fails AS SELECT 1 id",
        "CREATE TEMPORARY TABLE mine (id INT)",
        "INSERT INTO mine VALUES (1)",
        "INSERT INTO t VALUES (3)",
        "INSERT OVERWRITE TABLE p PARTITION (k) VALUES (4, 'b'), (5, 'new')",
        "INSERT INTO listener_fails VALUES (2)");
    String directory = "file:" + HOME.resolve("warehouse/" + database + ".db");
    assertThat(metastore.insertEvents())
        .containsExactly(
            "t {} [" + directory + "/t/000000_0_copy_2]",
            "p {k=b} [" + directory + "/p/k=b/000000_0]",
            "listener_fails {} [" + directory + "/listener_fails/000000_0_copy_1]");
    assertThat(sql.rows("SELECT id FROM listener_fails")).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void aJoinAndADescriptionDoWithoutStatisticsThatCannotBeRead() throws IOException {
    sql.execute("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS");
    relay.loseAnswerTo("get_table_statistics_req");
    try {
      assertThat(
              sql.rows(
                  "SELECT a.id FROM t a JOIN t b ON a.id = b.id JOIN p ON p.id = b.id WHERE a.id < 5"))
          .containsExactly("1");
      assertThat(sql.rows("DESCRIBE FORMATTED t id")).anyMatch(row -> row.startsWith("data_type"));
    } finally {
      relay.cutConnections();
    }
  }

  @Test
  void aTransactionalTableIsListedAndDroppedButNotRead() throws Exception {
    sql.execute("CREATE TABLE acid (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC");
    Table table = hive.get_table(database, "acid");
    assertThat(table.getParameters()).doesNotContainKey("transactional");
    table.putToParameters("transactional", "true");
    hive.alter_table(database, "acid", table);

    assertThat(Sql.rows(sql.connection().getMetaData().getTables(null, database, "%", null)))
        .hasSize(3);
    assertThat(sql.error("SELECT * FROM acid").getMessage()).contains("transactional");
    sql.execute("DROP DATABASE " + database + " CASCADE");
    assertThat(hive.get_all_databases()).doesNotContain(database);
  }

  @Test
  void aDatabaseThatTheUserMayNotReadHoldsUpNoOverwriteOrDrop() {
    sql.execute("CREATE DATABASE forbidden");
    assertThat(sql.error("DESCRIBE DATABASE forbidden").getMessage()).contains("Permission denied");
    sql.execute("INSERT OVERWRITE TABLE t SELECT 2", "DROP TABLE p");
    assertThat(HOME.resolve("warehouse/" + database + ".db/p")).doesNotExist();
  }
}
