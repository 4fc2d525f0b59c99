package dev.skep.compiler.catalyst;

import dev.skep.api.runtime.CurrentStatement;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin;
import org.apache.spark.sql.catalyst.trees.CurrentOrigin$;
import org.apache.spark.sql.catalyst.trees.Origin;

/**
 * Counts the steps that one thread takes inside Catalyst, and stops them when the thread's
 * statement is cancelled. A step is the making of a node, or a rule's visit to one.
 *
 * <p>Catalyst never looks for an interrupt and has no callback within a rule. At each step, though,
 * it reads the current source position from a thread-local, whether it is analysing, optimising,
 * planning or generating code. {@link #install} replaces that thread-local by one that counts.
 */
public final class CatalystSteps {
  private static final int STEPS_BETWEEN_CHECKS = 128;

  private static final ThreadLocal<CatalystSteps> OF_THREAD =
      ThreadLocal.withInitial(CatalystSteps::new);

  private static final ThreadLocal<Origin> COUNTING_ORIGIN =
      new ThreadLocal<>() {
        @Override
        public Origin get() {
          return OF_THREAD.get().readOrigin();
        }

        @Override
        public void set(Origin origin) {
          OF_THREAD.get().writeOrigin(origin);
        }
      };

  private static final Origin NOWHERE = CurrentOrigin.get();

  private Origin origin = NOWHERE;
  private long reads;
  private long writes;
  private Runnable check = CurrentStatement::checkpoint;

  private CatalystSteps() {}

  /**
   * Call before Catalyst does any work in this JVM. The field is static and final, so only {@code
   * Unsafe} can write it, and code that the JIT has already compiled would keep its old value.
   */
  public static void install() {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe");
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Object unsafe = instance.get(null);
      Field value = CurrentOrigin$.MODULE$.getClass().getDeclaredField("value");
      type.getMethod("putObjectVolatile", Object.class, long.class, Object.class)
          .invoke(
              unsafe,
              type.getMethod("staticFieldBase", Field.class).invoke(unsafe, value),
              type.getMethod("staticFieldOffset", Field.class).invoke(unsafe, value),
              COUNTING_ORIGIN);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot count Catalyst's steps", e);
    }
  }

  static CatalystSteps ofThread() {
    return OF_THREAD.get();
  }

  long taken() {
    return reads;
  }

  /** A new node only reads the position, whereas a visit also sets it and then restores it. */
  long nodesMade() {
    return reads - writes / 2;
  }

  /** Does the work, and every few steps runs a check, which may throw to end it. */
  <T> T checking(Runnable added, Supplier<T> work) {
    Runnable outer = check;
    check =
        () -> {
          outer.run();
          added.run();
        };
    try {
      return work.get();
    } finally {
      check = outer;
    }
  }

  private Origin readOrigin() {
    if (++reads % STEPS_BETWEEN_CHECKS == 0) {
      try {
        check.run();
      } catch (RuntimeException stop) {
        // A class whose initialiser throws stays unusable for every later statement.
        if (!isInitializingClass()) {
          throw stop;
        }
      }
    }
    return origin;
  }

  private void writeOrigin(Origin position) {
    writes++;
    origin = position;
  }

  private static boolean isInitializingClass() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
  }
}
