package dev.skep.api.runtime;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.MemoryAccount;
import dev.skep.api.memory.MemoryLedger;
import dev.skep.api.memory.Reservation;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.concurrent.TimeUnit;

/**
 * Accounts for the large strings, arrays and rows that pass through one thread. Nothing says when a
 * value is dropped, so each place that makes values is charged for its largest one until the
 * thread's work for the statement ends.
 *
 * <p>Threads that together need more than the ledger has take turns, so that each of many
 * statements can make a large value.
 */
public final class LargeValues {
  /** Values up to this size are not accounted. */
  public static final int SMALL_BYTES = 64 << 10;

  /** A value is also in a row's buffer and in an output's, and such buffers grow by doubling. */
  private static final int COPIES = 5;

  /** A thread that needs less than this part of the ledger does not take turns. */
  private static final int MINOR_PART = 32;

  /** Turns leave this part of the ledger to other statements' operators. */
  private static final int SPARED_PART = 4;

  /** Ends a wait for a thread that is itself waiting, such as for a core. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

  private static final long CHECKPOINT_MILLIS = 50;
  private static final Object TURNS = new Object();

  /** How many threads have a turn and are not waiting for more. {@link #TURNS} guards it. */
  private static int working;

  private final MemoryAccount account;
  private final IdentityHashMap<Object, Source> sources = new IdentityHashMap<>();
  private long largest;
  private long held;
  private boolean hasTurn;

  private static final class Source {
    private final Reservation reservation;
    private long largest;

    Source(Reservation reservation) {
      this.reservation = reservation;
    }
  }

  LargeValues(MemoryAccount account) {
    this.account = account;
  }

  /**
   * Makes room for a value. Call it before the value is allocated.
   *
   * @param source stands, by its identity, for the place that makes such values one after another
   * @param name completes "Not enough memory for ..."
   * @throws SkepException if the statement may not hold the value
   */
  public static void admit(Object source, String name, long bytes) {
    if (bytes > SMALL_BYTES) {
      long size = Math.min(bytes, Long.MAX_VALUE / (2 * COPIES));
      StatementThread thread = StatementThread.current();
      if (thread == null) {
        CurrentStatement.account().requireRoom(name, size * COPIES);
      } else {
        thread.largeValues().charge(source, name, size);
      }
    }
  }

  /**
   * As {@link #admit}, for a buffer that is not copied, such as a block of a file that is read
   * whole.
   */
  public static void admitBuffer(Object source, String name, long bytes) {
    admit(source, name, bytes / COPIES);
  }

  /** No larger value is admitted, so measuring one can stop here. */
  public static long limit() {
    return MemoryLedger.ofJvm().limits().statement().bytes() / COPIES;
  }

  private void charge(Object key, String name, long bytes) {
    Source source = sources.computeIfAbsent(key, first -> new Source(account.reserve(name)));
    if (bytes > source.largest) {
      long more = bytes - source.largest + Math.max(0, bytes - largest) * (COPIES - 1);
      boolean major = held + more > MemoryLedger.ofJvm().limits().total().bytes() / MINOR_PART;
      if (major && held + more <= account.limit()) {
        growInTurn(source.reservation, more);
      } else {
        source.reservation.grow(more);
      }
      source.largest = bytes;
      largest = Math.max(largest, bytes);
      held += more;
    }
  }

  /** If every other thread is waiting too, this one goes on, and the ledger decides. */
  private void growInTurn(Reservation reservation, long more) {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    synchronized (TURNS) {
      endTurn();
      try {
        while (working > 0 && !isRoomFor(more) && System.nanoTime() - deadline < 0) {
          TimeUnit.MILLISECONDS.timedWait(TURNS, CHECKPOINT_MILLIS);
          CurrentStatement.checkpoint();
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SkepException(ErrorCode.CANCELLED, "Query was cancelled", e);
      }
      hasTurn = true;
      working++;
      reservation.grow(more);
    }
  }

  private boolean isRoomFor(long more) {
    MemoryLedger ledger = MemoryLedger.ofJvm();
    long total = ledger.limits().total().bytes();
    return account.held() + more <= account.limit()
        && ledger.held() + more <= total - total / SPARED_PART;
  }

  private void endTurn() {
    if (hasTurn) {
      hasTurn = false;
      working--;
    }
  }

  void release() {
    sources.values().forEach(source -> source.reservation.close());
    if (hasTurn) {
      synchronized (TURNS) {
        endTurn();
        TURNS.notifyAll();
      }
    }
  }
}
