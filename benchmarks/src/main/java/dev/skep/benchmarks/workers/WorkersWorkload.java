package dev.skep.benchmarks.workers;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import dev.skep.benchmarks.process.ServerProcess;
import dev.skep.benchmarks.timing.Markdown;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Compares a tenant's warm worker with the server's own JVM, and with starting a new JVM for each
 * command.
 */
public final class WorkersWorkload {
  private static final String TENANT_USER = "guest";
  private static final String SERVER_USER = "host";
  private static final int LATER_QUERIES = 4;
  private static final int FETCH_WARM_UPS = 2;

  private static final Map<String, String> COMMANDS =
      new TreeMap<>(
          Map.of(
              "EXPLAIN", "EXPLAIN SELECT name, count(*) FROM facts WHERE id > %d GROUP BY name",
              "CREATE EXTERNAL TABLE", "CREATE EXTERNAL TABLE logs_%d (line STRING)",
              "A syntax error", "SELECT FROM WHERE %d"));

  private final Path directory;
  private final int rows;
  private final int repeats;
  private final Consumer<String> progress;
  private final List<List<String>> lines = new ArrayList<>();

  /** Makes each statement's text new. */
  private int literal;

  public WorkersWorkload(Path directory, int rows, int repeats, Consumer<String> progress) {
    this.directory = directory;
    this.rows = rows;
    this.repeats = repeats;
    this.progress = progress;
  }

  /** Runs everything with the given settings in the tenant's file, and returns a Markdown table. */
  public String run(Map<String, String> tenantSettings) throws IOException, SQLException {
    Path conf = directory.resolve("conf");
    Path data = directory.resolve("data");
    writeTenant(conf, tenantSettings);
    Map<String, Double> warmCommands = new HashMap<>();
    progress.accept("Starting a server with a warm tenant");
    try (ServerProcess server = ServerProcess.start(conf, data);
        Connection tenant = server.connect(TENANT_USER);
        Connection own = server.connect(SERVER_USER)) {
      load(tenant);
      compareFirstQueries(server);
      load(own);
      compareFetches(tenant, own);
      for (String name : COMMANDS.keySet()) {
        warmCommands.put(name, median(() -> timeCommand(tenant, name)));
      }
    }
    Path noTenants = Files.createDirectory(directory.resolve("plain"));
    for (String name : COMMANDS.keySet()) {
      progress.accept("Starting a server for: " + name);
      long start = System.nanoTime();
      try (ServerProcess server = ServerProcess.start(noTenants, data);
          Connection own = server.connect(SERVER_USER)) {
        timeCommand(own, name);
        report(
            name + ", in a new JVM",
            millisecondsSince(start),
            "For a tenant",
            requireNonNull(warmCommands.get(name)));
      }
    }
    return Markdown.table(List.of("Measure", "Time (ms)", "Against", "Time (ms)", "Ratio"), lines);
  }

  private static void writeTenant(Path conf, Map<String, String> more) throws IOException {
    Map<String, String> settings =
        new HashMap<>(Map.of("skep.tenant.users", TENANT_USER, "skep.worker.warm", "true"));
    settings.putAll(more);
    ServerProcess.addTenant(conf, "bench", settings);
  }

  private void load(Connection session) throws SQLException {
    time(
        session,
        "CREATE TABLE facts STORED AS ORC AS SELECT id, cast(id AS bigint) * 7 big, id / 3 ratio, concat('name ', id % 1000) name, id % 2 = 0 even FROM (SELECT posexplode(split(space("
            + (rows - 1)
            + "), ' ')) AS (id, blank)) numbers");
  }

  private void compareFirstQueries(ServerProcess server) throws SQLException {
    progress.accept("Timing new sessions");
    List<Double> first = new ArrayList<>();
    List<Double> later = new ArrayList<>();
    for (int round = 0; round < repeats; round++) {
      try (Connection session = server.connect(TENANT_USER)) {
        for (int query = 0; query <= LATER_QUERIES; query++) {
          (query == 0 ? first : later)
              .add(
                  time(
                      session,
                      "SELECT name, count(*), sum(big) FROM facts WHERE id > "
                          + literal++
                          + " GROUP BY name"));
        }
      }
    }
    report(
        "A new session's first query",
        Quantiles.median().compute(first),
        "Its later ones",
        Quantiles.median().compute(later));
    report(
        "The same, in the first session",
        first.get(0),
        "Its later ones",
        Quantiles.median().compute(later.subList(0, LATER_QUERIES)));
  }

  private void compareFetches(Connection tenant, Connection own) throws SQLException {
    progress.accept("Timing fetches");
    List<Double> inProcess = new ArrayList<>();
    List<Double> throughWorker = new ArrayList<>();
    for (int round = 0; round < FETCH_WARM_UPS + repeats; round++) {
      inProcess.add(time(own, "SELECT * FROM facts"));
      throughWorker.add(time(tenant, "SELECT * FROM facts"));
    }
    report(
        String.format(Locale.ROOT, "Fetching %,d rows in process", rows),
        Quantiles.median().compute(inProcess.subList(FETCH_WARM_UPS, inProcess.size())),
        "Through a worker",
        Quantiles.median().compute(throughWorker.subList(FETCH_WARM_UPS, throughWorker.size())));
  }

  private double timeCommand(Connection session, String name) throws SQLException {
    long start = System.nanoTime();
    try {
      time(session, requireNonNull(COMMANDS.get(name)).formatted(literal++));
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("ParseException")) {
        throw e;
      }
    }
    return millisecondsSince(start);
  }

  private static double time(Connection session, String sql) throws SQLException {
    long start = System.nanoTime();
    try (Statement statement = session.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          result.getObject(1);
        }
      }
      return millisecondsSince(start);
    }
  }

  private interface Timing {
    double take() throws SQLException;
  }

  private double median(Timing timing) throws SQLException {
    List<Double> times = new ArrayList<>();
    for (int round = 0; round < repeats; round++) {
      times.add(timing.take());
    }
    return Quantiles.median().compute(times);
  }

  private static double millisecondsSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }

  private void report(String measure, double time, String against, double otherTime) {
    lines.add(
        List.of(
            measure,
            Markdown.figure(time),
            against,
            Markdown.figure(otherTime),
            Markdown.ratio(time / otherTime)));
  }
}
