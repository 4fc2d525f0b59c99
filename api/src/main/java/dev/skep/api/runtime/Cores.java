package dev.skep.api.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Decides which threads may compute when there are more of them than cores. The statements that
 * have had the least time so far go first, so a short query overtakes long ones without anybody
 * knowing its length beforehand.
 *
 * <p>The other threads are asked to pause, which they do at their next checkpoint. Nobody waits for
 * that. A thread that reaches no checkpoint, such as one in a user's function, therefore holds no
 * core: it only falls further back, since its time still counts.
 */
final class Cores {
  /** A statement is not paused before it has had this much, so small ones never wait. */
  private static final long FREE_NANOS = Duration.ofMillis(100).toNanos();

  /**
   * A running thread's time counts this much less. Equal statements would otherwise change places
   * at every tick, and lose their caches each time.
   */
  private static final double RUNNING_DISCOUNT = 0.8;

  /** The length of a turn that a thread is given for having waited longest. */
  private static final long TURN_NANOS = Duration.ofMillis(100).toNanos();

  /** Such turns take one part in this many of the machine, so that long statements never starve. */
  private static final int TURN_SHARE = 5;

  private final int count;
  private final List<Claim> claims = new ArrayList<>();
  private long lastTurn;

  /** One thread's claim on a core. */
  abstract static class Claim {
    private final AtomicLong served;
    private volatile boolean paused;
    private boolean stalled;
    private long chargedUntil;
    private long pausedSince;
    private long turnEnd;
    private double rank;

    /**
     * @param served the nanoseconds that the statement has had, which all its claims share
     */
    Claim(AtomicLong served) {
      this.served = served;
    }

    /** Whether the thread should wait. */
    final boolean isPaused() {
      return paused;
    }

    /** Whether the thread has obeyed, and is waiting. */
    abstract boolean isWaiting();

    /** Whether the thread is stopping, or is blocked by another, and so needs no core. */
    abstract boolean isStalled();

    abstract void wake();
  }

  /** Times are in nanoseconds, from any origin that is earlier than all of them. */
  Cores(int count) {
    this.count = count;
  }

  synchronized void add(Claim claim, long now) {
    claim.chargedUntil = now;
    claim.pausedSince = now;
    claims.add(claim);
    assign(now);
    notifyAll();
  }

  synchronized void remove(Claim claim, long now) {
    charge(claim, now);
    claims.remove(claim);
    assign(now);
  }

  /** Returns once there are more claims than cores, which is when ticks are needed. */
  synchronized void awaitContention() throws InterruptedException {
    while (claims.size() <= count) {
      wait();
    }
  }

  /**
   * Decides afresh. A paused thread may hold a lock or memory that a running one needs, so the core
   * of a blocked thread goes to the next in line.
   */
  synchronized void tick(long now) {
    Claim longestPaused = null;
    for (Claim claim : claims) {
      charge(claim, now);
      claim.stalled = claim.isStalled();
      longestPaused = pausedLonger(claim, longestPaused);
    }
    if (longestPaused != null && now - lastTurn >= TURN_NANOS * TURN_SHARE / count) {
      longestPaused.turnEnd = now + TURN_NANOS;
      lastTurn = now;
    }
    assign(now);
  }

  private static @Nullable Claim pausedLonger(Claim claim, @Nullable Claim other) {
    return claim.paused
            && claim.isWaiting()
            && (other == null || claim.pausedSince < other.pausedSince)
        ? claim
        : other;
  }

  /** Time on the clock is charged, because native code and scripts use other threads' CPU time. */
  private static void charge(Claim claim, long now) {
    if (now > claim.chargedUntil) {
      if (!claim.stalled && !claim.isWaiting()) {
        claim.served.addAndGet(now - claim.chargedUntil);
      }
      claim.chargedUntil = now;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private void assign(long now) {
    boolean shared = false;
    for (Claim claim : claims) {
      charge(claim, now);
      shared |= claim.served != claims.get(0).served;
    }
    for (Claim claim : claims) {
      claim.rank =
          now < claim.turnEnd ? -1 : claim.served.get() * (claim.paused ? 1 : RUNNING_DISCOUNT);
    }
    claims.sort(Comparator.comparingDouble(claim -> claim.rank));

    // A statement that is alone runs as many tasks at once as its engine has started.
    int free = shared ? count : Integer.MAX_VALUE;
    for (Claim claim : claims) {
      boolean pause = !claim.stalled && free-- <= 0 && claim.served.get() >= FREE_NANOS;
      if (pause && !claim.paused) {
        claim.pausedSince = now;
        claim.paused = true;
      } else if (!pause && claim.paused) {
        claim.paused = false;
        claim.wake();
      }
    }
  }
}
