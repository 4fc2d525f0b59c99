package dev.skep.benchmarks.process;

import com.google.common.collect.Iterables;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.process.MemoryGauge.Peaks;
import dev.skep.benchmarks.synthetic.EventsTable;
import dev.skep.benchmarks.timing.Markdown;
import dev.skep.benchmarks.timing.Measurement;
import dev.skep.benchmarks.timing.Runner;
import dev.skep.benchmarks.timing.Statistics;
import dev.skep.benchmarks.timing.TimedQuery;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** How a server's time and memory grow with ten times the data, and with idle sessions. */
public final class GrowthWorkload {
  private final int rows;
  private final int sessions;
  private final int repeats;
  private final Consumer<String> progress;

  public GrowthWorkload(int rows, int sessions, int repeats, Consumer<String> progress) {
    this.rows = rows;
    this.sessions = sessions;
    this.repeats = repeats;
    this.progress = progress;
  }

  public static final int FACTOR = 10;

  private static final Duration TIMEOUT = Duration.ofMinutes(30);

  /** Starts a server with its state in the directory, and returns Markdown tables. */
  public String run(DataCache cache, Path directory, String heap, Map<String, String> settings)
      throws IOException {
    Path log = directory.resolve("collections.log");
    progress.accept("Starting a server");
    try (ServerProcess server =
            ServerProcess.start(
                Files.createDirectory(directory.resolve("conf")),
                directory.resolve("data"),
                ServerProcess.environment(heap, MemoryGauge.javaOption(log)),
                Map.of());
        JdbcClient client = new ServerUnderTest("skep", server.url()).client(TIMEOUT)) {
      client.answerFromFiles();
      EventsTable tiny = new EventsTable(1000);
      EventsTable base = new EventsTable(rows);
      EventsTable tenfold = new EventsTable(rows * FACTOR);
      EventsTable.prepare(cache, client, List.of(tiny, base, tenfold));
      settings.forEach((key, value) -> client.configure("SET " + key + "=" + value));
      MemoryGauge gauge = new MemoryGauge(new JvmProbe(server.handle()), log);
      return withData(client, gauge, base, tenfold) + "\n" + withSessions(client, gauge, tiny);
    }
  }

  private static List<TimedQuery> queries(EventsTable table) {
    return List.of(
        new TimedQuery(
            "Scan",
            round ->
                "SELECT max(id), sum(category), sum(amount), max(name), count(paid) FROM %s WHERE %s"
                    .formatted(table.name(), EventsTable.nearlyAll(round))),
        new TimedQuery(
            "Join",
            round ->
                "SELECT a.category, count(*), sum(b.amount) FROM %1$s a JOIN %1$s b ON a.id = b.id + 1 WHERE a.%2$s GROUP BY a.category"
                    .formatted(table.name(), EventsTable.nearlyAll(round))),
        table.fetch("Fetch"));
  }

  private String withData(
      JdbcClient client, MemoryGauge gauge, EventsTable base, EventsTable tenfold)
      throws IOException {
    Runner runner = new Runner(List.of(client), progress);
    runner.run(queries(base), repeats, 1);
    // All small runs come first, since a process seldom gives memory back.
    List<Peaks<Measurement>> small = measure(runner, client, gauge, base);
    List<Peaks<Measurement>> large = measure(runner, client, gauge, tenfold);
    List<List<String>> lines = new ArrayList<>();
    for (int i = 0; i < small.size(); i++) {
      String name = queries(base).get(i).name();
      lines.add(line(name, rows, small.get(i), OptionalDouble.empty()));
      lines.add(
          line(
              name,
              rows * FACTOR,
              large.get(i),
              Statistics.ratio(large.get(i).result().median(), small.get(i).result().median())));
    }
    return Markdown.table(
        List.of(
            "Query",
            "Rows",
            "Time (ms)",
            "Growth",
            "Peak heap after GC (MB)",
            "Peak resident (MB)"),
        lines);
  }

  private List<Peaks<Measurement>> measure(
      Runner runner, JdbcClient client, MemoryGauge gauge, EventsTable table) throws IOException {
    List<Peaks<Measurement>> peaks = new ArrayList<>();
    for (TimedQuery query : queries(table)) {
      peaks.add(
          gauge.during(
              () ->
                  Iterables.getOnlyElement(
                      runner
                          .run(List.of(query), 0, repeats)
                          .measurements(client.label())
                          .values())));
    }
    return peaks;
  }

  private static List<String> line(
      String name, int rows, Peaks<Measurement> peaks, OptionalDouble growth) {
    return List.of(
        name,
        String.format(Locale.ROOT, "%,d", rows),
        Markdown.time(peaks.result().median()),
        Markdown.ratio(growth),
        Long.toString(peaks.heap()),
        Long.toString(peaks.resident()));
  }

  /** Measures idle sessions. The heap that they add includes caches; the heap freed does not. */
  private String withSessions(JdbcClient client, MemoryGauge gauge, EventsTable table)
      throws IOException {
    progress.accept("Opening " + sessions + " sessions");
    client.query(table.grouping(sessions));
    long before = gauge.liveHeap();
    List<JdbcClient> idle = client.companions(sessions);
    for (int i = 0; i < sessions; i++) {
      idle.get(i).query(table.grouping(i));
    }
    long open = gauge.liveHeap();
    idle.forEach(JdbcClient::close);
    long closed = gauge.liveHeap();
    return Markdown.table(
        List.of(
            "Idle sessions, each after one query",
            "Heap that each added (KB)",
            "Freed by closing it (KB)"),
        List.of(
            List.of(
                Integer.toString(sessions),
                kilobytesEach(open - before),
                kilobytesEach(open - closed))));
  }

  private String kilobytesEach(long bytes) {
    return Markdown.figure(bytes / 1024.0 / sessions);
  }
}
