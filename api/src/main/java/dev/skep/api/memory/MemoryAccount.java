package dev.skep.api.memory;

import dev.skep.api.error.SkepException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The heap that one statement holds in this JVM. Any thread may use it. */
public final class MemoryAccount implements AutoCloseable {
  private static final int WORKING_MINIMUM_PART = 64;

  private final MemoryLedger ledger;
  private final Consumer<SkepException> stop;

  // The ledger's lock guards all changes to these.
  private final Map<String, Long> byOperator = new HashMap<>();
  private volatile long held;
  private volatile long peak;
  private volatile @Nullable SkepException failure;

  private volatile @Nullable String unaccountedFunction;

  MemoryAccount(MemoryLedger ledger, Consumer<SkepException> stop) {
    this.ledger = ledger;
    this.stop = stop;
  }

  /**
   * Starts an empty reservation, which is cheap.
   *
   * @param operator completes "Not enough memory for ...", such as "collect_list" or "a map join"
   */
  public Reservation reserve(String operator) {
    return new Reservation(this, operator);
  }

  /**
   * Checks that there is room for a value that is about to be made and will not be kept. It takes
   * the ledger's lock, so call it only for large values.
   *
   * @throws SkepException as {@link Reservation#grow} does
   */
  public void requireRoom(String operator, long bytes) {
    try (Reservation brief = reserve(operator)) {
      brief.grow(bytes);
    }
  }

  /** Notes that the statement calls a function which may hold memory without reserving it. */
  public void noteUnaccounted(String function) {
    unaccountedFunction = function;
  }

  /** The last function that was noted. */
  public Optional<String> unaccountedFunction() {
    return Optional.ofNullable(unaccountedFunction);
  }

  public long held() {
    return held;
  }

  /** The most that the statement has held at once. */
  public long peak() {
    return peak;
  }

  /** The most that the statement may hold. */
  public long limit() {
    return ledger.limits().statement().bytes();
  }

  /**
   * Gives back all that the statement holds. A task that outlives its statement can still reserve,
   * within the same limits, until it releases its own reservations.
   */
  @Override
  public void close() {
    ledger.close(this);
  }

  long workingMinimum() {
    return ledger.limits().total().bytes() / WORKING_MINIMUM_PART;
  }

  void take(String operator, long bytes) {
    ledger.take(this, operator, bytes);
  }

  boolean tryTake(String operator, long bytes) {
    return ledger.tryTake(this, operator, bytes);
  }

  void giveBack(String operator, long bytes) {
    ledger.giveBack(this, operator, bytes);
  }

  /** Returns the change that was made, which is less if the account was closed meanwhile. */
  @SuppressWarnings("NonAtomicVolatileUpdate") // The caller has the ledger's lock.
  long add(String operator, long bytes) {
    long change = Math.max(bytes, -byOperator.getOrDefault(operator, 0L));
    byOperator.merge(operator, change, Long::sum);
    held += change;
    peak = Math.max(peak, held);
    return change;
  }

  void clear() {
    byOperator.clear();
    held = 0;
  }

  /** The operator that would hold most, if the given one had its further bytes. */
  String largestOperator(String asking, long more) {
    Map<String, Long> wanted = new HashMap<>(byOperator);
    wanted.merge(asking, more, Long::sum);
    return wanted.entrySet().stream().max(Map.Entry.comparingByValue()).orElseThrow().getKey();
  }

  @Nullable SkepException failure() {
    return failure;
  }

  void markFailed(SkepException error) {
    failure = error;
  }

  void stop(SkepException error) {
    stop.accept(error);
  }
}
