package dev.skep.api.runtime;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** One thread's spell of work for a statement. The thread itself must close it. */
public final class StatementThread implements AutoCloseable {
  private static final ThreadLocal<@Nullable StatementThread> CURRENT = new ThreadLocal<>();
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final CurrentStatement statement;
  private final Runnable throwIfKilled;
  private final Thread thread = Thread.currentThread();
  private final long cpuBefore = THREADS.getCurrentThreadCpuTime();
  private final long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
  private final @Nullable StatementThread outer = CURRENT.get();

  private final CoreAffinity affinity = CoreAffinity.ofThread();
  private @Nullable LargeValues largeValues;
  private @Nullable CoreClaim claim;
  private boolean interruptible;
  private boolean confined;
  private boolean closed;

  StatementThread(CurrentStatement statement, Runnable throwIfKilled) {
    this.statement = statement;
    this.throwIfKilled = throwIfKilled;
    CURRENT.set(this);
    // A thread that already works for the statement must not be counted twice.
    if (outer == null || outer.statement != statement) {
      statement.joined(this);
    }
  }

  static @Nullable StatementThread current() {
    return CURRENT.get();
  }

  CurrentStatement statement() {
    return statement;
  }

  LargeValues largeValues() {
    if (largeValues == null) {
      largeValues = new LargeValues(statement.memory());
    }
    return largeValues;
  }

  void checkpoint() {
    throwIfStopped();
    if (claim != null && claim.isPaused()) {
      claim.awaitTurn(this::throwIfStopped);
    }
  }

  private void throwIfStopped() {
    throwIfKilled.run();
    statement.cancellation().throwIfCancelled();
  }

  /**
   * From here on the thread takes turns at the cores with those of other statements. It waits for
   * its turn at checkpoints, where it should hold no lock that they need.
   */
  public void shareCores() {
    claim = CoreClaim.make(statement);
  }

  boolean sharesCores() {
    return claim != null;
  }

  void leaveCores() {
    if (claim != null) {
      claim.withdraw();
      claim = null;
    }
  }

  synchronized void allowInterrupt() {
    interruptible = true;
    if (statement.cancellation().isCancelled()) {
      thread.interrupt();
    }
  }

  synchronized void forbidInterrupt() {
    interruptible = false;
    Thread.interrupted();
  }

  synchronized void interruptIfAllowed() {
    if (interruptible) {
      thread.interrupt();
    }
  }

  /** Keeps the thread to one core if it is still computing, until it leaves the statement. */
  synchronized void confineIfBusy() {
    if (!closed && !confined && thread.getState() == Thread.State.RUNNABLE) {
      confined = true;
      affinity.confine();
    }
  }

  private synchronized void endConfinement() {
    closed = true;
    if (confined) {
      affinity.release();
    }
  }

  Thread thread() {
    return thread;
  }

  long allocatedBytes() {
    return Math.max(0, THREADS.getThreadAllocatedBytes(thread.getId()) - allocatedBefore);
  }

  long cpuNanos() {
    return Math.max(0, THREADS.getThreadCpuTime(thread.getId()) - cpuBefore);
  }

  @Override
  public void close() {
    leaveCores();
    endConfinement();
    if (largeValues != null) {
      largeValues.release();
    }
    statement.left(this);
    CURRENT.set(outer);
  }
}
