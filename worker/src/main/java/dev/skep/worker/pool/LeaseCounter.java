package dev.skep.worker.pool;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Counts the leases on a worker, and records whether it has been retired. A retired worker gives no
 * more leases, and never returns to service.
 */
final class LeaseCounter {
  private final CompletableFuture<String> retirement = new CompletableFuture<>();
  private int count;
  private int stuck;
  private long idleSince = System.nanoTime();

  /** Counts one more lease. Returns false if the worker is retired. */
  synchronized boolean tryAcquire() {
    if (retirement.isDone()) {
      return false;
    }
    count++;
    return true;
  }

  synchronized void release() {
    count--;
    idleSince = System.nanoTime();
  }

  /** How long the worker has had no lease; empty while it has one. */
  synchronized Optional<Duration> idleTime() {
    return count > 0
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(System.nanoTime() - idleSince));
  }

  synchronized void retireIfIdleFor(Duration time, String reason) {
    if (idleTime().filter(idle -> idle.compareTo(time) >= 0).isPresent()) {
      retire(reason);
    }
  }

  /** Changes the number of leases that are held by statements which cannot be stopped. */
  synchronized void addStuck(int change) {
    stuck += change;
  }

  synchronized void retireIfAllStuck(String reason) {
    if (stuck > 0 && stuck >= count) {
      retire(reason);
    }
  }

  /** Retires the worker. If it is retired already, the earlier reason is kept. */
  synchronized void retire(String reason) {
    retirement.complete(reason);
  }

  /** Completes with the reason, which finishes the sentence "The worker ...". */
  CompletableFuture<String> whenRetired() {
    return retirement;
  }
}
