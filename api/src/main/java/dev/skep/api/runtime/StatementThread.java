package dev.skep.api.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.jspecify.annotations.Nullable;

/** One thread's spell of work for a statement. The thread itself must close it. */
public final class StatementThread implements AutoCloseable {
  private static final ThreadLocal<@Nullable StatementThread> CURRENT = new ThreadLocal<>();
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final CurrentStatement statement;
  private final Runnable throwIfKilled;
  private final Thread thread = Thread.currentThread();
  private final long cpuBefore = THREADS.getCurrentThreadCpuTime();
  private final @Nullable StatementThread outer = CURRENT.get();

  private @Nullable LargeValues largeValues;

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
    throwIfKilled.run();
    statement.cancellation().throwIfCancelled();
  }

  long cpuNanos() {
    return Math.max(0, THREADS.getThreadCpuTime(thread.getId()) - cpuBefore);
  }

  @Override
  public void close() {
    if (largeValues != null) {
      largeValues.release();
    }
    statement.left(this);
    CURRENT.set(outer);
  }
}
