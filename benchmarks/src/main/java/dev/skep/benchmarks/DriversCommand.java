package dev.skep.benchmarks;

import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.ExternalClient;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.synthetic.EventsTable;
import dev.skep.benchmarks.timing.TimedQuery;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "drivers",
    description =
        "Times a large fetch from one server through Skep's drivers, Hive's JDBC driver and PyHive, reading every value.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class DriversCommand extends WorkloadCommand {
  private static final String ODBC = "odbc";
  private static final String SKEP_DRIVER = "skep-driver";
  private static final String HIVE_DRIVER = "hive-driver";
  private static final String PYODBC = "pyodbc";
  private static final String PYHIVE = "pyhive";

  @Option(
      names = "--jar",
      paramLabel = "FILE",
      defaultValue = "${sys:skep.home:-.}/jdbc-driver/target/skep-jdbc.jar",
      description = "Skep's driver (default: the one built in this checkout).")
  private Path jar;

  @Option(
      names = "--odbc",
      paramLabel = "FOLDER",
      defaultValue = "${sys:skep.home:-.}/odbc-driver",
      description =
          "The ODBC driver's module, which is timed if it has been built (default: this checkout's).")
  private Path odbcModule;

  @Option(
      names = "--pyodbc",
      paramLabel = "PYTHON",
      description = "Also times pyodbc, row by row, with this interpreter.")
  private @Nullable String pyodbc;

  @Option(
      names = "--pyhive",
      paramLabel = "PYTHON",
      description = "Also times PyHive, row by row, with this interpreter.")
  private @Nullable String pyhive;

  @Option(
      names = "--rows",
      paramLabel = "N",
      converter = Positive.class,
      defaultValue = "1000000",
      description = "Rows of 5 columns (default: ${DEFAULT-VALUE}).")
  private int rows;

  private final Map<String, ExternalClient> externalClients = new LinkedHashMap<>();

  DriversCommand() {
    super(3, 7);
  }

  @Override
  List<ServerUnderTest> sessions(List<ServerUnderTest> servers) {
    require(servers.size() == 1, "Name one server");
    ServerUnderTest server = servers.get(0);
    programs()
        .forEach(
            (label, program) -> externalClients.put(label, new ExternalClient(program, server)));
    // An external client has a JDBC session too, which stands for it in the rounds.
    return Stream.of(ODBC, SKEP_DRIVER, HIVE_DRIVER, PYODBC, PYHIVE)
        .filter(
            label ->
                label.equals(SKEP_DRIVER)
                    || label.equals(HIVE_DRIVER)
                    || externalClients.containsKey(label))
        .map(label -> new ServerUnderTest(label, server.url()))
        .toList();
  }

  /** The commands of the external clients that are to be timed, by label. */
  private Map<String, List<String>> programs() {
    Path library = odbcModule.resolve("target/libskepodbc.so").toAbsolutePath();
    String script = odbcModule.resolve("bench/fetch.py").toString();
    Map<String, List<String>> programs = new LinkedHashMap<>();
    if (Files.exists(library)) {
      programs.put(
          ODBC, List.of(odbcModule.resolve("target/release/fetch").toString(), library.toString()));
    } else {
      require(pyodbc == null, library + " does not exist; run mvn -Podbc package");
      progress("Leaving out the ODBC driver, which mvn -Podbc package builds");
    }
    if (pyodbc != null) {
      programs.put(PYODBC, List.of(pyodbc, script, library.toString()));
    }
    if (pyhive != null) {
      programs.put(PYHIVE, List.of(pyhive, script, "pyhive"));
    }
    return programs;
  }

  @Override
  JdbcClient client(ServerUnderTest server, Duration timeout) {
    return server.label().equals(SKEP_DRIVER)
        ? server.client(skepDriver(), timeout)
        : server.client(timeout);
  }

  @Override
  List<TimedQuery> prepare(DataCache cache, List<JdbcClient> clients) {
    EventsTable table = new EventsTable(rows);
    progress("Preparing the table");
    clients.forEach(client -> EventsTable.prepare(cache, client, List.of(table)));
    TimedQuery fetch = table.fetch(String.format(Locale.ROOT, "Fetch %,d rows of 5 columns", rows));
    return List.of(
        fetch.through(
            (session, round) -> {
              ExternalClient external = externalClients.get(session.label());
              return external == null
                  ? fetch.exchange().with(session, round)
                  : external.time(fetch.sqlInRound().apply(round), session);
            }));
  }

  private Driver skepDriver() {
    require(Files.exists(jar), jar + " does not exist; run mvn package, or give --jar");
    try {
      return new URLClassLoader(
              new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())
          .loadClass("dev.skep.jdbc.SkepDriver")
          .asSubclass(Driver.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException | MalformedURLException e) {
      throw new BenchmarkException("Cannot load Skep's driver from " + jar + ": " + e, e);
    }
  }
}
