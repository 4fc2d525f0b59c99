package dev.skep.api.runtime;

import org.jspecify.annotations.Nullable;

/**
 * Work on rows that a statement does on a thread of its own, outside any task. Until it is closed
 * the thread is treated as a task's is: it takes turns at the cores, and a cancel interrupts it. It
 * must therefore not use the embedded metastore, whose files an interrupt would close.
 */
public final class Computation implements AutoCloseable {
  private final @Nullable StatementThread thread;

  private Computation(@Nullable StatementThread thread) {
    this.thread = thread;
  }

  /** Does nothing on a thread that has no statement, or that is computing already. */
  public static Computation begin() {
    StatementThread thread = StatementThread.current();
    if (thread == null || thread.sharesCores()) {
      return new Computation(null);
    }
    thread.shareCores();
    thread.allowInterrupt();
    return new Computation(thread);
  }

  @Override
  public void close() {
    if (thread != null) {
      thread.forbidInterrupt();
      thread.leaveCores();
    }
  }
}
