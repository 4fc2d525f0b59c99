package dev.skep.hooks.query;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.CounterObserver;
import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.Usage;
import dev.skep.hooks.scope.HiveScope;
import dev.skep.hooks.scope.HookList;
import dev.skep.hooks.scope.HookSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.stats.ClientStatsPublisher;

/**
 * A statement's monitor, which also hands its jobs' counters to the publishers. Those run on a
 * thread of their own, since the engines' threads serve other statements too.
 */
final class CounterPublishers implements StatementMonitor, CounterObserver, AutoCloseable {
  private final StatementMonitor monitor;
  private final HookList<ClientStatsPublisher> publishers;
  private final List<String> wanted;
  private final long intervalNanos;
  private final Map<String, Long> lastReports = new HashMap<>();
  private CompletableFuture<?> published = CompletableFuture.completedFuture(null);

  CounterPublishers(StatementMonitor monitor, HiveScope scope) {
    this.monitor = monitor;
    this.publishers = HookList.load(HookSettings.PUBLISHERS, ClientStatsPublisher.class, scope);
    this.wanted = scope.settings().get(HookSettings.COUNTERS);
    this.intervalNanos = scope.settings().get(HookSettings.COUNTER_INTERVAL).toNanos();
  }

  @Override
  public Optional<CounterObserver> counterObserver() {
    return publishers.isEmpty() ? Optional.empty() : Optional.of(this);
  }

  @Override
  public void running(String jobId, Supplier<Map<String, Long>> counters) {
    if (isDue(jobId)) {
      publish(jobId, counters.get());
    }
  }

  @Override
  public void ended(String jobId, Map<String, Long> counters) {
    publish(jobId, counters);
  }

  /** Whether a report is due. None is while the last is pending, so no backlog can build up. */
  private synchronized boolean isDue(String jobId) {
    long now = System.nanoTime();
    boolean due =
        published.isDone()
            && now - lastReports.computeIfAbsent(jobId, first -> now) >= intervalNanos;
    if (due) {
      lastReports.put(jobId, now);
    }
    return due;
  }

  private synchronized void publish(String jobId, Map<String, Long> counters) {
    Map<String, Double> values = new TreeMap<>();
    counters.forEach(
        (key, value) -> {
          if (wanted.isEmpty()
              || wanted.stream().anyMatch(name -> key.equals(name) || key.endsWith("::" + name))) {
            values.put(key, value.doubleValue());
          }
        });
    published =
        published.thenRunAsync(
            () -> publishers.eachQuietly(publisher -> publisher.run(new TreeMap<>(values), jobId)),
            task -> new Thread(task, "skep-counter-publisher").start());
  }

  /** Waits for the reports so far, so that post-hooks come after them. */
  @Override
  public void close() {
    CompletableFuture<?> last;
    synchronized (this) {
      last = published;
    }
    last.exceptionally(error -> null).join();
  }

  @Override
  public void planned(Supplier<PlanGraph> graph) {
    monitor.planned(graph);
  }

  @Override
  public void partitionsRead(long scan, long partitions) {
    monitor.partitionsRead(scan, partitions);
  }

  @Override
  public void runsOn(String engine, String mode) {
    monitor.runsOn(engine, mode);
  }

  @Override
  public void usesTables(List<String> names) {
    monitor.usesTables(names);
  }

  @Override
  public void measured(Supplier<Usage> part) {
    monitor.measured(part);
  }

  @Override
  public void advanced(int percent) {
    monitor.advanced(percent);
  }

  @Override
  public void info(String line) {
    monitor.info(line);
  }

  @Override
  public void warn(String line) {
    monitor.warn(line);
  }

  @Override
  public void progress(List<StageProgress> stages) {
    monitor.progress(stages);
  }

  @Override
  public boolean cancelOthers(String idOrTag) {
    return monitor.cancelOthers(idOrTag);
  }

  @Override
  public Cancellation cancellation() {
    return monitor.cancellation();
  }
}
