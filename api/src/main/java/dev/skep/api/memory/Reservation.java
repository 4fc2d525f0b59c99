package dev.skep.api.memory;

import dev.skep.api.error.SkepException;

/**
 * The heap that one operator holds. It takes credit from its account in steps, so that most calls
 * cost an addition and a comparison. Only one thread at a time may use it. Whatever is not released
 * goes back when the account closes.
 */
public final class Reservation implements AutoCloseable {
  private static final long SMALLEST_STEP = 4 << 10;
  private static final long LARGEST_STEP = 1 << 20;

  /** No heap is as large, and sums of such sizes do not overflow. */
  private static final long LARGEST_SIZE = 1L << 50;

  private final MemoryAccount account;
  private final String operator;
  private long bytes;
  private long credit;

  Reservation(MemoryAccount account, String operator) {
    this.account = account;
    this.operator = operator;
  }

  /**
   * Adds bytes that the operator cannot do without. Call it before allocating them, if they are
   * many. It may wait briefly while a larger statement is stopped to make room.
   *
   * @throws SkepException if the statement must fail; the reservation is then unchanged
   */
  public void grow(long more) {
    if (more > credit - bytes) {
      long step = stepFor(more);
      account.take(operator, step);
      credit += step;
    }
    bytes += more;
  }

  /**
   * Adds bytes that the operator could spill instead, if there is plenty of room. It never waits,
   * and never makes a statement fail.
   *
   * @return false if the operator must spill or do without; the reservation is then unchanged
   */
  public boolean tryGrow(long more) {
    if (more > credit - bytes) {
      long step = stepFor(more);
      if (!account.tryTake(operator, step)) {
        return false;
      }
      credit += step;
    }
    bytes += more;
    return true;
  }

  /**
   * As {@link #tryGrow}, for an operator that cannot work with nothing: up to a small part of the
   * ledger, it grows as {@link #grow} does.
   */
  public boolean tryGrowPastMinimum(long more) {
    if (more > credit - bytes && more > account.workingMinimum() - bytes) {
      return tryGrow(more);
    }
    grow(more);
    return true;
  }

  /** Sets the size, which fails as {@link #grow} does if it is larger than before. */
  public void resize(long size) {
    if (size >= bytes) {
      grow(size - bytes);
      return;
    }
    bytes = size;
    if (credit - bytes > 2 * LARGEST_STEP) {
      keepCredit(bytes + LARGEST_STEP);
    }
  }

  public long bytes() {
    return bytes;
  }

  /** Gives everything back. The reservation may then grow again. */
  @Override
  public void close() {
    bytes = 0;
    if (credit > 0) {
      keepCredit(0);
    }
  }

  private void keepCredit(long kept) {
    account.giveBack(operator, credit - kept);
    credit = kept;
  }

  private long stepFor(long more) {
    long size = bytes + Math.min(more, LARGEST_SIZE);
    return size - credit + Math.min(Math.max(size / 4, SMALLEST_STEP), LARGEST_STEP);
  }
}
