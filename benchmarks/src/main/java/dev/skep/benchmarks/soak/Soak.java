package dev.skep.benchmarks.soak;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.benchmarks.process.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Starts a server, keeps it under a {@link Load} while sampling it, and judges the result. */
public final class Soak {
  /** The heap of the server, and of each worker. */
  static final String HEAP = "1g";

  static final String TENANT = "guests";

  /** The server's {@code java.io.tmpdir}, so that what it leaves there counts as scratch space. */
  static final String TEMPORARY_FOLDER = "tmp";

  private final SoakPlan plan;
  private final Path directory;
  private final Consumer<String> report;
  private final Consumer<String> progress;
  private final Tally tally;
  private final List<Sample> samples = new ArrayList<>();

  /** The server keeps all its files in the directory. The consumers are given lines. */
  public Soak(SoakPlan plan, Path directory, Consumer<String> report, Consumer<String> progress) {
    this.plan = plan;
    this.directory = directory;
    this.report = report;
    this.progress = progress;
    this.tally = new Tally(progress);
  }

  public Verdict run() throws IOException {
    Console console = Console.onFreePort();
    progress.accept("Starting a server");
    try (ServerProcess server = startServer(console)) {
      Load load = new Load(plan, server, console, tally);
      progress.accept("Creating tables");
      load.createTables();
      load.start();
      try {
        watch(server);
      } finally {
        progress.accept("Waiting for the last statements");
        load.stop();
      }
      progress.accept("Auditing the tables");
      load.audit();
      Verdict verdict = Verdict.of(tally, samples, plan.length());
      report.accept(SoakReport.summary(tally, samples, plan.length(), verdict));
      return verdict;
    }
  }

  private ServerProcess startServer(Console console) throws IOException {
    Path conf = directory.resolve("conf");
    Placement tenant = Placement.TENANT_WORKER;
    ServerProcess.addTenant(
        conf,
        TENANT,
        Map.of(
            "skep.tenant.users",
            String.join(",", tenant.wellBehavedUsers()) + "," + tenant.carelessUser(),
            "spark.driver.memory",
            HEAP));
    Path temporary = Files.createDirectory(directory.resolve(TEMPORARY_FOLDER));
    return ServerProcess.start(
        conf,
        directory.resolve("data"),
        ServerProcess.environment(HEAP, "-Djava.io.tmpdir=" + temporary),
        Map.of("hive.server2.webui.port", Integer.toString(console.port())));
  }

  /** Samples the server until the time is up, or it has died. */
  private void watch(ServerProcess server) throws IOException {
    Sampler sampler = new Sampler(server, directory);
    Stopwatch clock = Stopwatch.createStarted();
    Duration lastTime = Duration.ZERO;
    Duration lastUse = sampler.processorTime();
    report.accept(SoakReport.header());
    while (clock.elapsed().compareTo(plan.length()) < 0) {
      Duration interval = plan.sampleInterval();
      Duration due =
          Comparators.min(
              plan.length(), interval.multipliedBy(clock.elapsed().dividedBy(interval) + 1));
      Uninterruptibles.sleepUninterruptibly(due.minus(clock.elapsed()));
      if (!server.handle().isAlive()) {
        tally.fault(Fault.BREAKDOWN, "The server died within " + due.toSeconds() + " s");
        return;
      }
      try {
        Duration use = sampler.processorTime();
        double cores = (double) use.minus(lastUse).toMillis() / due.minus(lastTime).toMillis();
        lastUse = use;
        lastTime = due;
        Sample sample = sampler.take(due);
        samples.add(sample);
        report.accept(SoakReport.line(sample, tally, cores));
      } catch (IOException e) {
        tally.fault(Fault.BREAKDOWN, "After " + due.toSeconds() + " s: " + e);
      }
    }
  }
}
