package dev.skep.benchmarks;

import com.google.common.collect.Lists;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.peers.DuckDb;
import dev.skep.benchmarks.peers.Peer;
import dev.skep.benchmarks.peers.Trino;
import dev.skep.benchmarks.timing.Report;
import dev.skep.benchmarks.timing.Runner;
import dev.skep.benchmarks.timing.TimedQuery;
import dev.skep.benchmarks.tpc.Layout;
import dev.skep.benchmarks.tpc.Layout.Partitioning;
import dev.skep.benchmarks.tpc.Loader;
import dev.skep.benchmarks.tpc.Scale;
import dev.skep.benchmarks.tpc.Suite;
import dev.skep.benchmarks.tpc.SuiteQuery;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** What the commands of TPC-DS and TPC-H share, which is all but their suite. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
abstract class SuiteCommand extends WorkloadCommand {
  private enum Step {
    GENERATE,
    LOAD,
    QUERY
  }

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      defaultValue = "1",
      description = "Gigabytes of text, from 0.01 (default: ${DEFAULT-VALUE}).")
  private Scale scale;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      defaultValue = "parquet",
      description = "parquet (the default), orc or text.")
  private FileFormat format;

  @Option(
      names = "--partitioning",
      paramLabel = "KEY",
      defaultValue = "date",
      description = "Of the fact tables: date (the default) or none.")
  private Partitioning partitioning;

  @Option(
      names = "--shared",
      paramLabel = "LOCATION",
      description =
          "A folder, or a URI such as hdfs://namenode:8020/bench. The first HiveServer2 writes the tables there, and the others read the same files. Without it, each HiveServer2 loads its own copy. Trino and DuckDB need it.")
  private Optional<String> shared = Optional.empty();

  @Option(
      names = "--queries",
      paramLabel = "NAME",
      split = ",",
      description = "For example q3,q14 (default: all).")
  private List<String> queryNames = new ArrayList<>();

  @Option(
      names = "--every",
      paramLabel = "N",
      converter = Positive.class,
      defaultValue = "1",
      description = "Takes only every N-th of the queries, from the first.")
  private int every;

  @Option(
      names = "--warm-up-every",
      paramLabel = "N",
      converter = Positive.class,
      defaultValue = "1",
      description = "Warms up with only every N-th of the queries that are timed.")
  private int warmUpEvery;

  @Option(
      names = "--tables",
      paramLabel = "NAME",
      split = ",",
      description = "The tables to load (default: those that the queries name).")
  private List<String> tableNames = new ArrayList<>();

  @Option(
      names = "--stop-after",
      paramLabel = "STEP",
      defaultValue = "query",
      description = "generate (which needs no server), load or query (the default).")
  private Step lastStep;

  @Option(
      names = "--duckdb-memory",
      paramLabel = "MIB",
      converter = Positive.class,
      defaultValue = "2048",
      description = "DuckDB's memory. Make it the other servers' heap (default: ${DEFAULT-VALUE}).")
  private int duckDbMebibytes;

  @Option(
      names = "--duckdb-threads",
      paramLabel = "N",
      converter = Positive.class,
      description =
          "DuckDB's threads. Make them the other servers' cores (default: this machine's).")
  private int duckDbThreads = Runtime.getRuntime().availableProcessors();

  private final Suite suite;
  private final Map<JdbcClient, Peer> peers = new LinkedHashMap<>();

  SuiteCommand(Suite suite) {
    super(1, 3);
    this.suite = suite;
  }

  @Override
  ServerUnderTest server(String argument) {
    return ServerUnderTest.parse(
        argument,
        Stream.concat(Stream.of(ServerUnderTest.HIVE_PREFIX), kindsOfPeer().map(Peer::urlPrefix))
            .toList());
  }

  @Override
  JdbcClient client(ServerUnderTest server, Duration timeout) {
    Optional<Peer> peer =
        kindsOfPeer().filter(kind -> server.url().startsWith(kind.urlPrefix())).findAny();
    if (peer.isEmpty()) {
      return server.client(timeout);
    }
    require(
        shared.isPresent(),
        server.label() + " only reads the files that a HiveServer2 writes; give --shared");
    peer.get().requireReadable(format, location(shared.orElseThrow()));
    JdbcClient client = peer.get().client(server, timeout);
    peers.put(client, peer.get());
    return client;
  }

  private Stream<Peer> kindsOfPeer() {
    return Stream.of(new Trino(), new DuckDb(duckDbMebibytes, duckDbThreads));
  }

  @Override
  boolean needsServers() {
    return lastStep != Step.GENERATE;
  }

  @Override
  List<TimedQuery> prepare(DataCache cache, List<JdbcClient> clients) {
    List<SuiteQuery> queries =
        everyNth(
            every,
            queryNames.isEmpty()
                ? suite.queries()
                : queryNames.stream()
                    .flatMap(name -> suite.queries(name).stream())
                    .distinct()
                    .toList());
    List<TableShape> tables =
        tableNames.isEmpty()
            ? queries.stream().flatMap(query -> query.tables().stream()).distinct().toList()
            : tableNames.stream().map(suite::table).toList();
    if (lastStep == Step.GENERATE) {
      tables.forEach(table -> suite.text(cache, scale, table));
      return List.of();
    }
    Layout layout = layout();
    Loader loader = new Loader(cache, layout, this::progress);
    loader.load(hiveServers(clients), tables);
    peers.forEach((client, peer) -> loader.declare(peer, client, tables));
    progress("The tables are in the database " + layout.database());
    return lastStep == Step.LOAD
        ? List.of()
        : queries.stream().map(query -> TimedQuery.fixed(query.name(), query.sql())).toList();
  }

  @Override
  String workloadName() {
    return layout().workloadName();
  }

  @Override
  Report time(List<JdbcClient> clients, List<TimedQuery> queries, int warmUps, int repeats) {
    return new Runner(clients, this::progress)
        .run(queries, everyNth(warmUpEvery, queries), warmUps, repeats);
  }

  private Layout layout() {
    return new Layout(suite, scale, format, partitioning, shared.map(SuiteCommand::location));
  }

  private static <T> List<T> everyNth(int step, List<T> all) {
    return Lists.partition(all, step).stream().map(part -> part.get(0)).toList();
  }

  private static String location(String folderOrUri) {
    return folderOrUri.matches("\\w+:/.*")
        ? folderOrUri.replaceFirst("/$", "")
        : "file://" + Path.of(folderOrUri).toAbsolutePath().normalize();
  }
}
