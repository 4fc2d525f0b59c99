package dev.skep.api.memory;

import static java.util.Comparator.comparingLong;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Keeps the accounts of a JVM within their limits. When the total is used up, the statement that
 * holds most fails, which need not be the one that asked last.
 */
public final class MemoryLedger {
  /** How long a statement waits for those that have failed to let go of their memory. */
  private static final Duration RELEASE_WAIT = Duration.ofSeconds(5);

  /** A statement that holds less than this part of the total neither waits nor fails for others. */
  private static final int SMALL_PART = 256;

  private static final MemoryLedger JVM = new MemoryLedger(MemoryLimits.of(Settings.DEFAULTS));

  private final Set<MemoryAccount> holders = new HashSet<>();
  private volatile MemoryLimits limits;
  private long held;

  MemoryLedger(MemoryLimits limits) {
    this.limits = limits;
  }

  /** There is one heap, so there is one ledger. */
  public static MemoryLedger ofJvm() {
    return JVM;
  }

  public void setLimits(MemoryLimits changed) {
    limits = changed;
  }

  public MemoryLimits limits() {
    return limits;
  }

  /** What all accounts hold. */
  public synchronized long held() {
    return held;
  }

  /**
   * Opens an account, which costs nothing until it holds something.
   *
   * @param stop ends the statement with the given error, when another needs its memory. It is
   *     called on the other's thread, and must be quick.
   */
  public MemoryAccount open(Consumer<SkepException> stop) {
    return new MemoryAccount(this, stop);
  }

  void take(MemoryAccount account, String operator, long bytes) {
    long deadline = System.nanoTime() + RELEASE_WAIT.toNanos();
    Optional<Runnable> stopOther;
    do {
      stopOther = takeOrFailOther(account, operator, bytes, deadline);
      stopOther.ifPresent(Runnable::run);
    } while (stopOther.isPresent());
  }

  /** Returns the action that stops another statement, which must not run under the lock. */
  private synchronized Optional<Runnable> takeOrFailOther(
      MemoryAccount account, String operator, long bytes, long deadline) {
    long total = limits.total().bytes();
    while (true) {
      SkepException failure = account.failure();
      if (failure != null) {
        throw new SkepException(failure.code(), failure.getMessage());
      }
      long needed = account.held() + bytes;
      if (needed > limits.statement().bytes()) {
        throw limits.pastStatementLimit(account.largestOperator(operator, bytes), needed);
      }
      if (held + bytes <= total) {
        break;
      }
      long patience = deadline - System.nanoTime();
      boolean roomIsComing = held - heldByFailed() + bytes <= total;
      if (roomIsComing && needed < total / SMALL_PART) {
        break;
      } else if (roomIsComing && patience > 0) {
        awaitRelease(patience);
        continue;
      }
      Optional<MemoryAccount> larger =
          holders.stream()
              .filter(other -> other.failure() == null && other.held() > needed)
              .max(comparingLong(MemoryAccount::held));
      if (larger.isEmpty()) {
        SkepException error = limits.pastTotal(account.largestOperator(operator, bytes), needed);
        account.markFailed(error);
        throw error;
      }
      MemoryAccount victim = larger.get();
      SkepException error = limits.pastTotal(victim.largestOperator(operator, 0), victim.held());
      victim.markFailed(error);
      notifyAll();
      return Optional.of(() -> victim.stop(error));
    }
    add(account, operator, bytes);
    return Optional.empty();
  }

  private long heldByFailed() {
    return holders.stream()
        .filter(account -> account.failure() != null)
        .mapToLong(MemoryAccount::held)
        .sum();
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private void awaitRelease(long nanos) {
    try {
      NANOSECONDS.timedWait(this, nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled", e);
    }
  }

  /** What could spill gets only half of each limit, which keeps the rest for what cannot. */
  synchronized boolean tryTake(MemoryAccount account, String operator, long bytes) {
    boolean fits =
        account.held() + bytes <= limits.statement().bytes() / 2
            && held + bytes <= limits.total().bytes() / 2;
    if (fits) {
      add(account, operator, bytes);
    }
    return fits;
  }

  synchronized void giveBack(MemoryAccount account, String operator, long bytes) {
    add(account, operator, -bytes);
    notifyAll();
  }

  synchronized void close(MemoryAccount account) {
    held -= account.held();
    account.clear();
    holders.remove(account);
    notifyAll();
  }

  private void add(MemoryAccount account, String operator, long bytes) {
    held += account.add(operator, bytes);
    if (account.held() > 0) {
      holders.add(account);
    } else {
      holders.remove(account);
    }
  }
}
