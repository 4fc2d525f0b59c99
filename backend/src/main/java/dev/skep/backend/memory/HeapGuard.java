package dev.skep.backend.memory;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.api.launch.Threads;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.function.user.FunctionAdapter;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The last resort for memory that nobody accounts for, such as what a user's function hoards. When
 * live objects nearly fill the heap, it stops the statement that most likely holds them.
 *
 * <p>It polls, because the JVM announces a full heap only after a collection, and large arrays can
 * fill it between two.
 */
public final class HeapGuard implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HeapGuard.class);
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** From here on a full collection is made, to tell live objects from garbage. */
  private static final long ALARM_BYTES = percent(85);

  private static final long MOST_LIVE_BYTES = percent(80);

  /** Past this there is no time to see whether a statement obeys. */
  private static final long CRITICAL_BYTES = percent(88);

  /** The heap must grow by this much between two full collections, which pause every thread. */
  private static final long STEP_BYTES = percent(3);

  /** Stopping a statement that holds less would not help. */
  private static final long LEAST_BLAMED_BYTES = percent(4);

  private static final String FUNCTION_ADAPTERS =
      FunctionAdapter.class.getPackageName() + ".linked.";

  private static final long POLL_MILLIS = 10;

  private final List<MemoryPoolMXBean> pools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .toList();

  /** The lowest occupancy in each statement's life. A statement stays while any thread has it. */
  private final ConcurrentMap<CurrentStatement, Long> lowest =
      Caffeine.newBuilder()
          .weakKeys()
          .executor(Runnable::run)
          .<CurrentStatement, Long>build()
          .asMap();

  private final ScheduledExecutorService poller =
      Executors.newSingleThreadScheduledExecutor(Threads.named("heap-guard"));

  private volatile long occupied = occupancy();
  private long lowestSinceCollection;

  @SuppressWarnings("FutureReturnValueIgnored")
  public HeapGuard() {
    poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Call when the statement begins. */
  public void watch(CurrentStatement statement) {
    lowest.put(statement, occupied);
  }

  private static long percent(int share) {
    return HEAP / 100 * share;
  }

  private void poll() {
    try {
      measure();
      if (occupied > ALARM_BYTES && occupied > lowestSinceCollection + STEP_BYTES) {
        System.gc();
        measure();
        lowestSinceCollection = occupied;
        if (occupied > MOST_LIVE_BYTES) {
          stopLikeliest();
        }
      }
    } catch (OutOfMemoryError e) {
      // The guard must outlive a full heap, and tries again at its next poll.
      lowestSinceCollection = 0;
    }
  }

  private void measure() {
    long now = occupancy();
    if (now < occupied) {
      lowest.replaceAll((statement, before) -> Math.min(before, now));
      lowestSinceCollection = Math.min(lowestSinceCollection, now);
    }
    occupied = now;
  }

  /**
   * The old generation, and what the last collection left in the young one. Only the old one
   * supports a threshold, since the young one is meant to fill with garbage.
   */
  private long occupancy() {
    long bytes = 0;
    for (MemoryPoolMXBean pool : pools) {
      bytes +=
          (pool.isUsageThresholdSupported() ? pool.getUsage() : pool.getCollectionUsage())
              .getUsed();
    }
    return bytes;
  }

  /** That may be one which is already stopping, and then no other is made to fail for it. */
  private void stopLikeliest() {
    List<Suspect> suspects = new ArrayList<>();
    lowest.forEach(
        (statement, low) ->
            suspects.add(
                new Suspect(statement, statement.allocatedBytesIfWorking(), occupied - low)));
    Optional<CurrentStatement> blamed =
        Suspect.likeliest(suspects, LEAST_BLAMED_BYTES).map(Suspect::statement);
    blamed.ifPresent(this::stop);
    LOG.warn(
        "Live objects take {} of the heap's {} MB, and {}",
        occupied >> 20,
        HEAP >> 20,
        blamed.isPresent() ? "a statement is being stopped" : "no running statement holds them");
  }

  /** A statement that has been told to stop, and has gone on filling the heap, is forced to. */
  private void stop(CurrentStatement statement) {
    boolean hasDisobeyed = statement.cancellation().isCancelled();
    String operator = statement.memory().unaccountedFunction().orElse("the statement");
    statement.cancellation().fail(MemoryLedger.ofJvm().limits().heapNearlyFull(operator));
    if (hasDisobeyed || occupied > CRITICAL_BYTES) {
      statement.workingThreads().stream()
          .filter(HeapGuard::isInFunction)
          .forEach(HeapGuard::throwInto);
    }
  }

  /** Whether the thread is in a function's own code, where it changes nothing that Skep shares. */
  private static boolean isInFunction(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> name.startsWith(FUNCTION_ADAPTERS) || name.startsWith("dev.skep.api."))
        .findFirst()
        .filter(name -> name.startsWith(FUNCTION_ADAPTERS))
        .isPresent();
  }

  /**
   * Nothing else ends a call that never returns. An error at an arbitrary point is unsafe, but a
   * full heap would throw one in every thread.
   */
  @SuppressWarnings({"deprecation", "DeprecatedThreadMethods"})
  private static void throwInto(Thread thread) {
    try {
      thread.stop();
    } catch (UnsupportedOperationException e) {
      LOG.warn("From Java 20 on, a function cannot be forced to stop", e);
    }
  }

  @Override
  public void close() {
    poller.shutdownNow();
  }
}
