package dev.skep.benchmarks;

import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.results.ResultsFile;
import dev.skep.benchmarks.timing.Report;
import dev.skep.benchmarks.timing.Runner;
import dev.skep.benchmarks.timing.TimedQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What all workloads share: the servers, the data folder, the rounds and the exit status. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
abstract class WorkloadCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private DataOption data;
  @Mixin private SaveOption save;

  @Parameters(
      paramLabel = "[LABEL=]URL",
      description =
          "The servers. The first is the base of ratios and the reference for answers. A URL can carry settings: 'mr=jdbc:hive2://localhost:10000/?hive.execution.engine=mr'.")
  private List<String> serverArguments = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "A setting for the timed queries, on every HiveServer2.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--warm-ups",
      paramLabel = "N",
      description = "Rounds that are not timed (default: ${DEFAULT-VALUE}).")
  private int warmUps;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      converter = Positive.class,
      description = "Rounds that are timed (default: ${DEFAULT-VALUE}).")
  private int repeats;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      converter = Positive.class,
      defaultValue = "300",
      description = "Time allowed for each query (default: ${DEFAULT-VALUE}).")
  private int timeoutSeconds;

  @Option(
      names = "--load-timeout",
      paramLabel = "SECONDS",
      converter = Positive.class,
      defaultValue = "7200",
      description = "Time allowed for each statement of the set-up (default: ${DEFAULT-VALUE}).")
  private int loadTimeoutSeconds;

  WorkloadCommand(int defaultWarmUps, int defaultRepeats) {
    warmUps = defaultWarmUps;
    repeats = defaultRepeats;
  }

  /** Makes the tables ready on all servers, and returns the queries to time. */
  abstract List<TimedQuery> prepare(DataCache cache, List<JdbcClient> clients);

  ServerUnderTest server(String argument) {
    return ServerUnderTest.parse(argument);
  }

  /** The sessions to compare, each under its label. */
  List<ServerUnderTest> sessions(List<ServerUnderTest> servers) {
    return servers;
  }

  JdbcClient client(ServerUnderTest server, Duration timeout) {
    return server.client(timeout);
  }

  /** Saved runs are set side by side if they have the same name. */
  String workloadName() {
    return spec.name();
  }

  Report time(List<JdbcClient> clients, List<TimedQuery> queries, int warmUps, int repeats) {
    return new Runner(clients, this::progress).run(queries, warmUps, repeats);
  }

  boolean needsServers() {
    return true;
  }

  String render(Report report) {
    return report.times();
  }

  /** The clients that know Hive's settings and statements. */
  static List<JdbcClient> hiveServers(List<JdbcClient> clients) {
    return clients.stream().filter(JdbcClient::takesHiveQl).toList();
  }

  final void progress(String line) {
    spec.commandLine().getErr().println(line);
  }

  final void require(boolean condition, String complaint) {
    if (!condition) {
      throw new ParameterException(spec.commandLine(), complaint);
    }
  }

  @Override
  public final Integer call() {
    List<ServerUnderTest> servers = serverArguments.stream().map(this::server).toList();
    require(
        !servers.isEmpty() || !needsServers(),
        "Name at least one server, such as jdbc:hive2://localhost:10000");
    require(
        servers.stream().map(ServerUnderTest::label).distinct().count() == servers.size(),
        "Give each server its own label: LABEL=URL");
    require(warmUps >= 0, "--warm-ups cannot be negative");
    Optional<ResultsFile> results = save.open();
    List<JdbcClient> clients =
        sessions(servers).stream()
            .map(server -> client(server, Duration.ofSeconds(timeoutSeconds)))
            .toList();
    try {
      hiveServers(clients).forEach(JdbcClient::answerFromFiles);
      clients.forEach(client -> client.setTimeout(Duration.ofSeconds(loadTimeoutSeconds)));
      List<TimedQuery> queries = prepare(data.cache(this::progress), clients);
      return queries.isEmpty() ? 0 : measure(clients, queries, results);
    } finally {
      clients.forEach(JdbcClient::close);
    }
  }

  private int measure(
      List<JdbcClient> clients, List<TimedQuery> queries, Optional<ResultsFile> results) {
    clients.forEach(client -> client.setTimeout(Duration.ofSeconds(timeoutSeconds)));
    for (JdbcClient client : hiveServers(clients)) {
      settings.forEach((key, value) -> client.configure("SET " + key + "=" + value));
    }
    Report report = time(clients, queries, warmUps, repeats);
    spec.commandLine().getOut().append(render(report)).flush();
    results.ifPresent(
        file ->
            clients.forEach(
                client -> file.add(workloadName(), client, report.measurements(client.label()))));
    if (report.isEmpty()) {
      throw new BenchmarkException("No server completed any query");
    }
    return report.hasDisagreement() ? SkepBench.ANSWERS_DIFFER : 0;
  }
}
