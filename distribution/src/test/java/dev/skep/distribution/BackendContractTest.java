package dev.skep.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.backend.BackendFactory;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.backend.CatalogBrowser.ForeignKeyColumn;
import dev.skep.api.backend.CatalogBrowser.FunctionDescription;
import dev.skep.api.backend.CatalogBrowser.KeyColumn;
import dev.skep.api.backend.CatalogBrowser.TableDescription;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.Hosting;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.launch.PrivatePort;
import dev.skep.api.launch.Secret;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import dev.skep.api.settings.DataSettings;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionChange;
import dev.skep.api.state.SessionState;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.sql.parser.statement.ParsedStatement;
import dev.skep.worker.wire.GatewayConnection;
import dev.skep.worker.wire.RemoteBackend;
import dev.skep.worker.wire.WorkerEndpoint;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What every backend must do, checked on the local one and on a remote one that reaches it through
 * a socket. This is the first module that has both of them and an engine.
 */
@Timeout(180)
class BackendContractTest {
  private static final Secret SECRET = Secret.random();
  private static Settings settings;
  private static HostingBackend local;
  private static PrivatePort port;

  @BeforeAll
  static void start() throws IOException {
    Path data = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "contract-");
    settings = Settings.DEFAULTS.with(DataSettings.DATA_DIR.key(), data.toString());
    BackendFactory factory = BackendFactory.load();
    factory.logIn(settings);
    local = factory.start(settings);
    port =
        PrivatePort.open(
            "contract",
            SECRET,
            socket -> GatewayConnection.serve(socket, () -> local, error -> error, () -> {}));
  }

  @AfterAll
  static void stop() {
    port.close();
    local.close();
  }

  @Test
  void aSerialisedLambdaFromAWorkerOnlyFailsTheCall() throws IOException {
    PrivatePort.Service sendsCode =
        socket -> {
          socket.getOutputStream().write(socket.getInputStream().read());
          new ObjectOutputStream(socket.getOutputStream())
              .writeObject((Runnable & Serializable) () -> {});
          socket.getInputStream().readAllBytes();
        };
    try (PrivatePort worker = PrivatePort.open("faulty", SECRET, sendsCode)) {
      assertThatThrownBy(new RemoteBackend(new Loopback(worker))::awaitStart)
          .isInstanceOf(SkepException.class)
          .hasMessageContaining("unknown case");
    }
  }

  @Nested
  class Local extends Contract {
    Local() {
      super(local);
    }
  }

  @Nested
  class Remote extends Contract {
    Remote() {
      super(new RemoteBackend(new Loopback(port)));
    }
  }

  abstract static class Contract {
    private final HostingBackend backend;
    private final String database = "d" + UUID.randomUUID().toString().replace("-", "");
    private SessionState session = SessionState.open(database, "tester", settings);

    Contract(HostingBackend backend) {
      this.backend = backend;
    }

    @BeforeEach
    void useNewDatabase() {
      run("CREATE DATABASE " + database);
      run("USE " + database);
    }

    @Test
    void aLargeResultArrivesInOrderAndCanBeRewound() {
      int count = 200_000;
      List<String> expected = IntStream.range(0, count).mapToObj(String::valueOf).toList();
      String sql =
          "SELECT cast(id AS string) n FROM (SELECT posexplode(split(space(%d), ' ')) AS (id, blank)) t"
              .formatted(count - 1);
      try (CompiledStatement statement = backend.prepare(request(sql), new Recorder());
          RowSource rows = statement.run().rows()) {
        assertThat(statement.columns())
            .extracting(Column::type)
            .containsExactly(HiveType.Primitive.STRING);
        assertThat(rows.next()).isNotNull();
        rows.rewind();
        assertThat(firstColumn(rows)).isEqualTo(expected);
        rows.rewind();
        assertThat(firstColumn(rows)).isEqualTo(expected);
      }
    }

    @Test
    void aFailureKeepsItsCodeAndMessage() {
      assertThatThrownBy(() -> run("SELECT * FROM absent"))
          .hasMessageContaining("absent")
          .isInstanceOfSatisfying(
              SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TABLE_NOT_FOUND));
    }

    @Test
    void temporaryObjectsLastUntilTheirSessionIsReleased() {
      run("CREATE TEMPORARY MACRO twice(s string) concat(s, s)");
      run("CREATE TEMPORARY TABLE t AS SELECT 'a' s");
      run("ALTER TABLE t RENAME TO u");
      assertThat(run("SELECT twice(s) FROM u")).containsExactly("aa");
      assertThat(run("SHOW TABLES")).containsExactly("u");
      backend.release(session);
      assertThat(run("SELECT s FROM u")).isEmpty();
    }

    @Test
    void theMonitorFollowsAStatement() {
      run("CREATE TABLE t (s string)");
      run("INSERT INTO t VALUES ('a'), ('b'), ('b')");
      session = session.withSettings(settings.with("hive.execution.engine", "mr"));
      String sql = "INSERT INTO t SELECT s FROM t GROUP BY s";
      Recorder monitor = new Recorder();
      try (CompiledStatement statement = backend.prepare(request(sql), monitor)) {
        assertThat(statement.run().modifiedRows()).hasValue(2);
        assertThat(monitor.texts).containsExactly(sql);
        assertThat(monitor.plans.get(0).get().outputs()).hasSize(1);
        assertThat(monitor.log).isNotEmpty();
        assertThat(monitor.progress).isNotEmpty();
        assertThat(monitor.cancellation.cancel()).as("a cancel after the commit").isFalse();
      }
    }

    @Test
    void aCancelledStatementChangesNothing() {
      run("CREATE TABLE t (s string)");
      Recorder monitor = new Recorder();
      try (CompiledStatement statement =
          backend.prepare(request("INSERT INTO t VALUES ('a')"), monitor)) {
        assertThat(monitor.cancellation.cancel()).isTrue();
        assertThatThrownBy(statement::run)
            .isInstanceOfSatisfying(
                SkepException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
      }
      assertThat(run("SELECT s FROM t")).isEmpty();
    }

    @Test
    void theCatalogCanBeBrowsed() {
      run(
          "CREATE TABLE p (id int COMMENT 'key', CONSTRAINT pk PRIMARY KEY (id) DISABLE NOVALIDATE)");
      run(
          "CREATE TABLE c (id int, CONSTRAINT fk FOREIGN KEY (id) REFERENCES p (id) DISABLE NOVALIDATE)");
      CatalogBrowser catalog = backend.browse(session);
      assertThat(catalog.databases()).contains("default", database);
      assertThat(catalog.tables(database, "p"::equals))
          .containsExactly(
              new TableDescription(
                  database,
                  "p",
                  false,
                  null,
                  List.of(new Column("id", HiveType.Primitive.INT, "key"))));
      assertThat(catalog.functions()).extracting(FunctionDescription::name).contains("concat");
      assertThat(catalog.primaryKey(database, "p"))
          .containsExactly(new KeyColumn(database, "p", "id", 1, "pk"));
      assertThat(catalog.foreignKeys(null, null, database, "c"))
          .extracting(ForeignKeyColumn::child)
          .containsExactly(new KeyColumn(database, "c", "id", 1, "fk"));
    }

    @Test
    void itServesOtherWorkers() {
      Hosting hosting = backend.hosting();
      assertThat(hosting.needsWorker(request("SELECT * FROM absent"), new Recorder())).isFalse();
      assertThat(hosting.shareMetastore()).isNotEmpty().isEqualTo(local.hosting().shareMetastore());
      assertThat(hosting.delegate("ann").user()).isEqualTo("ann");
    }

    private StatementRequest request(String sql) {
      return ParsedStatement.request("q-" + UUID.randomUUID(), sql, session);
    }

    private List<String> run(String sql) {
      try (CompiledStatement statement = backend.prepare(request(sql), new Recorder())) {
        StatementResult result = statement.run();
        for (SessionChange change : result.changes()) {
          session = change.applyTo(session);
        }
        try (RowSource rows = result.rows()) {
          return firstColumn(rows);
        }
      }
    }

    private static List<String> firstColumn(RowSource rows) {
      List<String> values = new ArrayList<>();
      for (RowBatch batch = rows.next(); batch != null; batch = rows.next()) {
        for (int row = 0; row < batch.rowCount(); row++) {
          values.add(batch.columns().get(0).getText(row));
        }
      }
      return values;
    }
  }

  private static final class Recorder implements StatementMonitor {
    final Cancellation cancellation = new Cancellation();
    final List<String> texts = new CopyOnWriteArrayList<>();
    final List<String> log = new CopyOnWriteArrayList<>();
    final List<StageProgress> progress = new CopyOnWriteArrayList<>();
    final List<Supplier<PlanGraph>> plans = new CopyOnWriteArrayList<>();

    @Override
    public void compiling(String redactedText) {
      texts.add(redactedText);
    }

    @Override
    public void planned(Supplier<PlanGraph> graph) {
      plans.add(graph);
    }

    @Override
    public void info(String line) {
      log.add(line);
    }

    @Override
    public void warn(String line) {
      log.add(line);
    }

    @Override
    public void progress(List<StageProgress> stages) {
      progress.addAll(stages);
    }

    @Override
    public Cancellation cancellation() {
      return cancellation;
    }
  }

  /** Stands where a worker's process would, in front of the port in this JVM. */
  private record Loopback(PrivatePort port) implements WorkerEndpoint {
    @Override
    public Socket connect() throws IOException {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), port.number());
      socket.setTcpNoDelay(true);
      socket.getOutputStream().write(SECRET.bytes());
      return socket;
    }

    @Override
    public Runnable lease() {
      return () -> {};
    }

    @Override
    public Runnable markStuck() {
      return () -> {};
    }

    @Override
    public Optional<String> findDeeperCause() {
      return Optional.empty();
    }

    @Override
    public String explainLoss(IOException cause) {
      return cause.toString();
    }
  }
}
