package dev.skep.integration.sharing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A user's function, for {@code reflect}, that computes until it is let go and ignores cancels. */
public final class Stubborn {
  static final String CALL = "reflect('" + Stubborn.class.getName() + "', 'spin')";
  static final String SECOND_CALL_FAILS =
      "assert_true(" + CALL.replace("spin", "spinIfFirst") + " = '0')";
  static final AtomicInteger SPINNING = new AtomicInteger();
  static volatile boolean released;

  private Stubborn() {}

  /** As {@link #spin}, for another JVM, which shows with a file that it has begun. */
  public static int announceAndSpin(String file) throws IOException {
    Files.createFile(Path.of(file));
    return spin();
  }

  public static int spinIfFirst() {
    return SPINNING.compareAndSet(0, 1) ? spinUntilReleased() : -1;
  }

  public static int spin() {
    SPINNING.incrementAndGet();
    return spinUntilReleased();
  }

  private static int spinUntilReleased() {
    while (!released) {
      Thread.interrupted();
      Thread.yield();
    }
    return SPINNING.decrementAndGet();
  }
}
