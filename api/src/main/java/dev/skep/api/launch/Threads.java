package dev.skep.api.launch;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads on which statements are served. */
public final class Threads {
  /** Parsers and planners recurse once per level of a statement, and generated SQL is deep. */
  private static final long STACK_BYTES = 16L << 20;

  private Threads() {}

  /**
   * Runs a task again and again, until the result is cancelled. An executor would silently drop it
   * after its first failure, such as a passing shortage of memory.
   */
  public static Future<?> repeat(ScheduledExecutorService executor, Duration pause, Runnable task) {
    return executor.scheduleWithFixedDelay(
        () -> {
          try {
            task.run();
          } catch (Throwable e) {
            report(e);
          }
        },
        pause.toMillis(),
        pause.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  private static void report(Throwable failure) {
    Thread thread = Thread.currentThread();
    try {
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    } catch (OutOfMemoryError stillShort) {
      // Running the task again matters more than reporting its failure.
    }
  }

  /** Makes daemon threads that inherit nothing from the statement that happened to start them. */
  public static ThreadFactory named(String name) {
    AtomicInteger count = new AtomicInteger();
    return task -> {
      Thread thread =
          new Thread(
              null, task, "skep-" + name + "-" + count.incrementAndGet(), STACK_BYTES, false);
      thread.setDaemon(true);
      thread.setContextClassLoader(Threads.class.getClassLoader());
      return thread;
    };
  }
}
