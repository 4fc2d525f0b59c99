package dev.skep.benchmarks.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.distribution.StockDriver;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A {@code bin/skep server} of this checkout, on a free port. It ends, with its workers, when this
 * JVM does.
 */
public final class ServerProcess implements AutoCloseable {
  private static final String READY = "Skep is ready: ";
  private static final Duration LONGEST_STOP = Duration.ofSeconds(90);

  private final Process process;
  private final String url;

  private ServerProcess(Process process, String url) {
    this.process = process;
    this.url = url;
  }

  public static ServerProcess start(Path conf, Path data) throws IOException {
    return start(conf, data, Map.of(), Map.of());
  }

  /** Starts a server with more environment variables and {@code --hiveconf} settings. */
  public static ServerProcess start(
      Path conf, Path data, Map<String, String> environment, Map<String, String> settings)
      throws IOException {
    Map<String, String> all = new HashMap<>();
    all.put("skep.data.dir", data.toString());
    all.put("hive.server2.thrift.port", "0");
    all.put("hive.server2.webui.port", "0");
    all.putAll(settings);
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("skep.home"), "bin", "skep").toString(), "server")
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    all.forEach((key, value) -> builder.command().addAll(List.of("--hiveconf", key + "=" + value)));
    builder.environment().put("SKEP_CONF_DIR", conf.toString());
    builder.environment().putAll(environment);
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> kill(process)));
    BufferedReader output = process.inputReader(UTF_8);
    String ready =
        output
            .lines()
            .filter(line -> line.startsWith(READY))
            .findFirst()
            .orElseThrow(() -> new BenchmarkException("The server did not start"));
    // A server whose output nobody reads would block once the pipe is full.
    Thread echo = new Thread(() -> output.lines().forEach(System.err::println), "server-output");
    echo.setDaemon(true);
    echo.start();
    return new ServerProcess(process, ready.substring(READY.length()));
  }

  /** The environment for a server with this heap, and one JVM option beyond the caller's own. */
  public static Map<String, String> environment(String heap, String javaOption) {
    return Map.of(
        "SKEP_HEAP",
        heap,
        "SKEP_JAVA_OPTS",
        System.getenv().getOrDefault("SKEP_JAVA_OPTS", "") + " " + javaOption);
  }

  /** Gives the servers that start with this folder of settings a tenant. */
  public static void addTenant(Path conf, String name, Map<String, String> settings)
      throws IOException {
    Escaper xml = XmlEscapers.xmlAttributeEscaper();
    Files.writeString(
        Files.createDirectories(conf.resolve("tenants").resolve(name)).resolve("hive-site.xml"),
        settings.entrySet().stream()
            .map(
                entry ->
                    "<property name=\"%s\" value=\"%s\"/>"
                        .formatted(xml.escape(entry.getKey()), xml.escape(entry.getValue())))
            .collect(Collectors.joining("\n", "<configuration>", "</configuration>")));
  }

  public String url() {
    return url;
  }

  /** Returns the JVM's process. The launcher script execs the JVM, so they are the same. */
  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** The worker JVMs that this server has started, and that are alive. */
  public List<ProcessHandle> workers() {
    return process
        .children()
        .filter(child -> child.info().commandLine().orElse("").endsWith(".WorkerMain"))
        .toList();
  }

  public Connection connect(String user) throws SQLException {
    return StockDriver.connect(url, user);
  }

  /** Asks the server to stop, and kills it if it does not. */
  @Override
  public void close() {
    process.toHandle().destroy();
    process.onExit().completeOnTimeout(process, LONGEST_STOP.toSeconds(), TimeUnit.SECONDS).join();
    kill(process);
  }

  private static void kill(Process server) {
    if (server.isAlive()) {
      Stream.concat(Stream.of(server.toHandle()), server.descendants())
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
      server.onExit().join();
    }
  }
}
