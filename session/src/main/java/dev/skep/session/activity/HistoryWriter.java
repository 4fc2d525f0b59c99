package dev.skep.session.activity;

import dev.skep.api.launch.Threads;
import dev.skep.session.history.Account;
import dev.skep.session.history.HistoryFiles;
import dev.skep.session.history.Retention;
import dev.skep.session.history.RunningFiles;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.OperationState;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts statements into the history's files, on a thread of its own and a moment after they end, so
 * that no statement waits for the disk or fails with it. Those that cannot be written stay here, up
 * to a limit, and are tried again.
 */
final class HistoryWriter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HistoryWriter.class);
  private static final int MOST_UNWRITTEN = 1000;
  private static final Duration PAUSE = Duration.ofMillis(100);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);
  private static final Duration REWRITE_RUNNING = Duration.ofSeconds(5);
  private static final Duration TRIM_INTERVAL = Duration.ofMinutes(1);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private final HistoryFiles ended;
  private final RunningFiles runningFiles;
  private final Retention retention;
  private final Supplier<List<TrackedStatement>> running;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("history"));
  private final CompletableFuture<Void> recovery;
  private final AtomicBoolean isDue = new AtomicBoolean();
  private final Map<String, Entry> unwritten = new LinkedHashMap<>();

  private volatile boolean failing;

  // Only the writing thread uses these.
  private final Map<String, Checkpoint> checkpoints = new HashMap<>();
  private int failures;

  /** A revision takes the place of a record that may already be in the files. */
  private record Entry(TrackedStatement statement, boolean isRevision) {}

  private record Checkpoint(OperationState state, boolean hasText, Instant time) {
    boolean isOutdatedBy(Checkpoint next) {
      return state != next.state
          || hasText != next.hasText
          || time.plus(REWRITE_RUNNING).isBefore(next.time);
    }
  }

  private interface DiskWork {
    void run() throws IOException;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  HistoryWriter(
      HistoryFiles ended,
      RunningFiles runningFiles,
      Retention retention,
      Supplier<List<TrackedStatement>> running) {
    this.ended = ended;
    this.runningFiles = runningFiles;
    this.retention = retention;
    this.running = running;
    this.recovery =
        CompletableFuture.runAsync(() -> attempt(() -> runningFiles.recoverInto(ended)), thread)
            .completeOnTimeout(null, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
    thread.scheduleWithFixedDelay(
        () -> attempt(ended::trim), 0, TRIM_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Waits until the statements that an earlier server left running are in the history. */
  void awaitRecovery() {
    recovery.join();
  }

  void add(TrackedStatement statement) {
    put(new Entry(statement, false));
  }

  void revise(TrackedStatement statement) {
    put(new Entry(statement, true));
  }

  private synchronized void put(Entry entry) {
    if (!retention.keepsAnything()) {
      entry.statement().forget();
      return;
    }
    Entry earlier = unwritten.get(entry.statement().queryId());
    if (earlier == null || entry.isRevision()) {
      unwritten.put(entry.statement().queryId(), entry);
    }
    if (unwritten.size() > MOST_UNWRITTEN) {
      List<TrackedStatement> ofBusiest =
          Collections.max(
              unwritten().stream()
                  .collect(Collectors.groupingBy(TrackedStatement::account))
                  .values(),
              Comparator.comparingInt(List::size));
      // Dropping many at once makes this rare.
      ofBusiest
          .subList(0, 1 + ofBusiest.size() / 10)
          .forEach(
              dropped -> {
                unwritten.remove(dropped.queryId());
                dropped.forget();
              });
    }
    wake();
  }

  synchronized List<TrackedStatement> unwritten() {
    return unwritten.values().stream().map(Entry::statement).toList();
  }

  /** Says that there is something to write. */
  @SuppressWarnings("FutureReturnValueIgnored")
  synchronized void wake() {
    if (retention.keepsAnything() && !thread.isShutdown() && isDue.compareAndSet(false, true)) {
      thread.schedule(
          this::writeAll,
          (failing ? PAUSE_AFTER_FAILURE : PAUSE).toMillis(),
          TimeUnit.MILLISECONDS);
    }
  }

  private void writeAll() {
    isDue.set(false);
    List<TrackedStatement> active = running.get();
    List<Entry> entries;
    synchronized (this) {
      entries = List.copyOf(unwritten.values());
    }
    int failuresBefore = failures;
    Map<Account, List<Entry>> added = new HashMap<>();
    for (Entry entry : entries) {
      attempt(
          () -> {
            StatementRecord record = entry.statement().settle();
            if (entry.isRevision()) {
              ended.revise(record);
              noteWritten(List.of(entry));
            } else {
              added
                  .computeIfAbsent(entry.statement().account(), any -> new ArrayList<>())
                  .add(entry);
            }
          });
    }
    added.values().forEach(ofAccount -> attempt(() -> write(ofAccount)));
    attempt(() -> checkpoint(active));
    failing = failures > failuresBefore;
    if (!active.isEmpty() || failing) {
      wake();
    }
  }

  /** Finding and opening a file costs more than a line does, so many lines share one write. */
  private void write(List<Entry> ofAccount) throws IOException {
    List<StatementRecord> records =
        ofAccount.stream().map(entry -> entry.statement().record()).toList();
    for (int from = 0; from < records.size(); ) {
      int to = from + ended.addSome(records.subList(from, records.size()));
      noteWritten(ofAccount.subList(from, to));
      ended.trimIfFull();
      from = to;
    }
  }

  private synchronized void noteWritten(List<Entry> entries) {
    entries.forEach(entry -> unwritten.remove(entry.statement().queryId(), entry));
  }

  private void checkpoint(List<TrackedStatement> active) throws IOException {
    Set<String> gone = new HashSet<>(checkpoints.keySet());
    Instant now = Instant.now();
    for (TrackedStatement statement : active) {
      gone.remove(statement.queryId());
      StatementSnapshot snapshot = statement.snapshot();
      Checkpoint last = checkpoints.get(statement.queryId());
      Checkpoint next = new Checkpoint(snapshot.state(), snapshot.text() != null, now);
      // Most statements end too soon to be worth a file.
      if (last == null
          ? snapshot.times().elapsed().compareTo(PAUSE) >= 0
          : last.isOutdatedBy(next)) {
        runningFiles.write(statement.record());
        checkpoints.put(statement.queryId(), next);
      }
    }
    for (String queryId : gone) {
      runningFiles.delete(queryId);
      checkpoints.remove(queryId);
    }
  }

  private void attempt(DiskWork work) {
    try {
      work.run();
    } catch (IOException | RuntimeException | Error e) {
      if (!failing) {
        LOG.warn(
            "Could not write the history of statements, and will keep trying: {}", e.toString());
      }
      failing = true;
      failures++;
    }
  }

  /** Writes what is left, and waits a bounded time for that. */
  @Override
  public void close() {
    CompletableFuture<Void> last;
    synchronized (this) {
      if (thread.isShutdown()) {
        return;
      }
      last =
          retention.keepsAnything() ? CompletableFuture.runAsync(this::writeAll, thread) : recovery;
      thread.shutdown();
    }
    last.completeOnTimeout(null, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
