package dev.skep.gateway.metrics;

import static java.util.Objects.requireNonNull;

import dev.skep.session.SessionManager;
import dev.skep.session.activity.StatementHistory;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.OperationState;
import dev.skep.worker.pool.WorkerSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.ClassLoaderMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The meters of one server and its JVM. No label names a user or a tenant, so the series are few
 * and anybody may read them.
 */
public final class ServerMetrics implements AutoCloseable {
  public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

  private static final Duration[] BUCKETS =
      LongStream.of(10, 50, 250, 1_000, 5_000, 15_000, 60_000, 300_000, 1_800_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private final Map<OperationState, Timer> byOutcome = new EnumMap<>(OperationState.class);
  private final Timer compiling = phase("compile");
  private final Timer queueing = phase("queue");
  private final Timer running = phase("run");

  public ServerMetrics(BooleanSupplier ready) {
    Stream.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ClassLoaderMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    Gauge.builder("skep.ready", () -> ready.getAsBoolean() ? 1 : 0)
        .description("1 while the server takes new work")
        .register(registry);
    Stream.of(OperationState.values())
        .filter(OperationState::isDone)
        .forEach(
            outcome ->
                byOutcome.put(
                    outcome,
                    Timer.builder("skep.statement.duration")
                        .description("From a statement's arrival to its end")
                        .tag("outcome", label(outcome))
                        .serviceLevelObjectives(BUCKETS)
                        .register(registry)));
  }

  /** Adds the figures of a server that has started. */
  public void watch(SessionManager sessions, Supplier<List<WorkerSummary>> workers) {
    sessions.history().onEnd(this::record);
    FunctionCounter.builder("skep.results.lost", sessions.history(), StatementHistory::lostResults)
        .description("Finished statements whose result could not be read during the fetch")
        .register(registry);
    Gauge.builder(
            "skep.sessions.open",
            () -> sessions.all().stream().filter(session -> session.closedBy().isEmpty()).count())
        .description("Open sessions")
        .register(registry);
    Gauge.builder(
            "skep.sessions.closing",
            () -> sessions.all().stream().filter(session -> session.closedBy().isPresent()).count())
        .description("Closed sessions that wait for their statements to stop")
        .register(registry);
    Gauge.builder(
            "skep.statements.stopping",
            () -> sessions.history().active().stream().filter(StatementSnapshot::stopping).count())
        .description("Statements that have ended for their clients, but whose work has not stopped")
        .register(registry);
    Stream.of(OperationState.values())
        .filter(state -> !state.isDone())
        .forEach(
            state ->
                Gauge.builder(
                        "skep.statements.active",
                        () ->
                            sessions.history().active().stream()
                                .filter(statement -> statement.state() == state)
                                .count())
                    .description("Statements that have not ended")
                    .tag("state", label(state))
                    .register(registry));
    for (WorkerSummary.State state : WorkerSummary.State.values()) {
      Gauge.builder(
              "skep.workers",
              () -> workers.get().stream().filter(worker -> worker.state() == state).count())
          .description("Worker JVMs")
          .tag("state", label(state))
          .register(registry);
    }
  }

  public String scrape() {
    return registry.scrape();
  }

  private void record(StatementSnapshot ended) {
    StatementSnapshot.Times times = ended.times();
    requireNonNull(byOutcome.get(ended.state())).record(times.elapsed());
    compiling.record(times.compileTime());
    if (times.queued() != null) {
      queueing.record(times.queueTime());
    }
    if (times.running() != null) {
      running.record(times.runTime());
    }
  }

  private Timer phase(String name) {
    return Timer.builder("skep.statement.phase")
        .description("The time that statements spent in each phase")
        .tag("phase", name)
        .register(registry);
  }

  private static String label(Enum<?> state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void close() {
    collections.close();
    registry.close();
  }
}
