package dev.skep.session.operation;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.Placement;
import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.Usage;
import dev.skep.api.backend.UsageMeter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A statement's text, plan, route, usage and timings, kept for the console. Recording them is very
 * cheap.
 */
public final class OperationTrace {
  private static final int CONDENSED_TEXT_LENGTH = 1000;

  private final Map<Long, Long> partitionsRead = new ConcurrentHashMap<>();
  private final Set<String> tables = new ConcurrentSkipListSet<>();
  private final UsageMeter usage = new UsageMeter();
  private volatile long rowsFetched;
  private volatile @Nullable Placement placement;
  private volatile @Nullable String engine;
  private volatile @Nullable String mode;
  private volatile @Nullable String text;
  private final AtomicReference<Supplier<PlanGraph>> plan =
      new AtomicReference<>(() -> PlanGraph.NONE);
  private volatile @Nullable Instant queued;
  private volatile @Nullable Instant running;

  /** The text as the redactors left it; empty until they have run. */
  public Optional<String> text() {
    return Optional.ofNullable(text);
  }

  /** Builds the plan's graph on this thread, once. It is empty until the statement is planned. */
  public PlanGraph plan() {
    Supplier<PlanGraph> builder = requireNonNull(plan.get());
    PlanGraph graph = builder.get();
    plan.compareAndSet(builder, () -> graph);
    return graph;
  }

  /** Returns how many partitions each scan read, by the scan's number in the plan. */
  public Map<Long, Long> partitionsRead() {
    return Map.copyOf(partitionsRead);
  }

  public Optional<Instant> queued() {
    return Optional.ofNullable(queued);
  }

  public Optional<Instant> running() {
    return Optional.ofNullable(running);
  }

  public List<String> tables() {
    return List.copyOf(tables);
  }

  /** A command's rows are not counted by the backend, so they are those that were fetched. */
  public Usage usage() {
    Usage measured = usage.read();
    return measured.plus(Usage.returning(Math.max(0, rowsFetched - measured.rowsReturned())));
  }

  public Optional<Placement> placement() {
    return Optional.ofNullable(placement);
  }

  public Optional<String> engine() {
    return Optional.ofNullable(engine);
  }

  public Optional<String> mode() {
    return Optional.ofNullable(mode);
  }

  /**
   * Lets go of the plan and of most of the text, once the history has no more use for them. The
   * operation may stay open for hours after that.
   */
  public void condense() {
    plan.set(() -> PlanGraph.NONE);
    text = StringUtils.abbreviate(text, CONDENSED_TEXT_LENGTH);
  }

  void noteTables(List<String> names) {
    tables.addAll(names);
  }

  void noteUsage(Supplier<Usage> part) {
    usage.add(part);
  }

  void noteFetched(long rows) {
    rowsFetched = Math.max(rowsFetched, rows);
  }

  void notePlacement(Placement chosen) {
    placement = chosen;
  }

  void noteEngine(String name, String itsMode) {
    mode = itsMode;
    engine = name;
  }

  void noteText(String redactedText) {
    text = redactedText;
  }

  void notePlan(Supplier<PlanGraph> graph) {
    plan.set(graph);
  }

  void notePartitionsRead(long scan, long partitions) {
    partitionsRead.merge(scan, partitions, Math::max);
  }

  void noteQueued() {
    queued = Instant.now();
  }

  void noteRunning() {
    running = Instant.now();
  }
}
