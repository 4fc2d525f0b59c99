package dev.skep.api.runtime;

import dev.skep.api.launch.Threads;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The calling thread's claim on one of this JVM's {@link Cores}. */
final class CoreClaim extends Cores.Claim {
  private static final Duration TICK = Duration.ofMillis(20);

  /** A paused thread looks this often whether it has been told to stop. */
  private static final Duration STOP_POLL = Duration.ofMillis(100);

  private static final long ORIGIN = System.nanoTime();
  private static final Cores CORES = new Cores(Runtime.getRuntime().availableProcessors());

  static {
    Threads.named("cores").newThread(CoreClaim::keepTicking).start();
  }

  private final Thread thread = Thread.currentThread();
  private final CurrentStatement statement;
  private volatile boolean waiting;

  private CoreClaim(CurrentStatement statement) {
    super(statement.served());
    this.statement = statement;
  }

  static CoreClaim make(CurrentStatement statement) {
    CoreClaim claim = new CoreClaim(statement);
    CORES.add(claim, now());
    return claim;
  }

  void withdraw() {
    CORES.remove(this, now());
  }

  /** Waits while the claim is paused. An interrupt ends the wait, and stays set. */
  void awaitTurn(Runnable throwIfStopped) {
    waiting = true;
    try {
      while (isPaused() && !thread.isInterrupted()) {
        LockSupport.parkNanos(this, STOP_POLL.toNanos());
        throwIfStopped.run();
      }
    } finally {
      waiting = false;
    }
  }

  @Override
  boolean isWaiting() {
    return waiting;
  }

  /** A timed wait does not count, since that is how a task waits for its script to compute. */
  @Override
  boolean isStalled() {
    Thread.State state = thread.getState();
    return state == Thread.State.BLOCKED
        || state == Thread.State.WAITING
        || statement.cancellation().isCancelled();
  }

  @Override
  void wake() {
    LockSupport.unpark(thread);
  }

  private static long now() {
    return System.nanoTime() - ORIGIN;
  }

  private static void keepTicking() {
    while (true) {
      try {
        CORES.awaitContention();
        Thread.sleep(TICK.toMillis());
        CORES.tick(now());
      } catch (InterruptedException | OutOfMemoryError passing) {
        // Paused threads depend on the next tick, so nothing may end this loop.
      }
    }
  }
}
