package dev.skep.api.memory;

import java.util.concurrent.Semaphore;

/**
 * A fixed part of the heap for one kind of buffer that belongs to no running statement, such as the
 * pages that clients fetch. Small buffers are not counted, so that they never wait.
 */
public final class BufferPool {
  private static final int UNCOUNTED_BYTES = 128 << 10;
  private static final int UNIT_BYTES = 1 << 10;

  private final int capacity;
  private final Semaphore free;

  public BufferPool(long bytes) {
    capacity = units(bytes);
    free = new Semaphore(capacity, true);
  }

  /** Returns a pool of the heap's size divided by the number. */
  public static BufferPool ofHeapPart(int divisor) {
    return new BufferPool(Runtime.getRuntime().maxMemory() / divisor);
  }

  public long capacity() {
    return (long) capacity * UNIT_BYTES;
  }

  /** Starts an empty lease. */
  public Lease lease() {
    return new Lease();
  }

  private static int units(long bytes) {
    return bytes <= UNCOUNTED_BYTES ? 0 : (int) Math.min(Integer.MAX_VALUE, bytes / UNIT_BYTES);
  }

  /** The room that one buffer has in the pool. Any thread may close it. */
  public final class Lease implements AutoCloseable {
    private int held;

    private Lease() {}

    /** Changes the size if there is room at once, and otherwise returns false. */
    public synchronized boolean tryResize(long bytes) {
      int wanted = units(bytes);
      if (wanted > held && !free.tryAcquire(wanted - held)) {
        return false;
      } else if (wanted < held) {
        free.release(held - wanted);
      }
      held = wanted;
      return true;
    }

    /**
     * Changes the size, waiting in line if it grows. It holds nothing while it waits, so leases
     * cannot block each other. One that is larger than the pool takes all of it.
     */
    public synchronized void resize(long bytes) {
      int wanted = Math.min(units(bytes), capacity);
      if (wanted > held) {
        close();
        free.acquireUninterruptibly(wanted);
        held = wanted;
      } else {
        shrinkTo(bytes);
      }
    }

    /** Gives back whatever it holds beyond the size. */
    public synchronized void shrinkTo(long bytes) {
      tryResize(Math.min(bytes, bytes()));
    }

    public synchronized long bytes() {
      return (long) held * UNIT_BYTES;
    }

    @Override
    public void close() {
      shrinkTo(0);
    }
  }
}
