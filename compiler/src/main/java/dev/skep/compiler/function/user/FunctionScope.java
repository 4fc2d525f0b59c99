package dev.skep.compiler.function.user;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Closes the functions that a thread has started, when its task ends. A Spark task needs no scope,
 * since it has listeners of its own. As in Hive, functions that run during compilation are not
 * closed.
 */
public final class FunctionScope implements AutoCloseable {
  private static final ThreadLocal<@Nullable FunctionScope> CURRENT = new ThreadLocal<>();

  private final @Nullable FunctionScope outer = CURRENT.get();
  private final Deque<Runnable> closers = new ArrayDeque<>();

  private FunctionScope() {}

  public static FunctionScope open() {
    FunctionScope scope = new FunctionScope();
    CURRENT.set(scope);
    return scope;
  }

  /** Runs the action when the calling thread's task ends, if it has one. */
  public static void atEnd(Runnable closer) {
    FunctionScope scope = CURRENT.get();
    TaskContext task = TaskContext.get();
    if (scope != null) {
      scope.closers.push(closer);
    } else if (task != null) {
      task.addTaskCompletionListener((TaskCompletionListener) ended -> closer.run());
    }
  }

  @Override
  public void close() {
    CURRENT.set(outer);
    try {
      while (!closers.isEmpty()) {
        closers.pop().run();
      }
    } finally {
      // One that fails must not keep the others from running.
      if (!closers.isEmpty()) {
        close();
      }
    }
  }
}
