package dev.skep.warehouse.metastore;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A bounded set of connections. The most recently used is lent first, so few are ever opened. */
final class Pool<C> implements AutoCloseable {
  private final Semaphore permits;
  private final Supplier<C> opener;
  private final Consumer<C> closer;
  private final Deque<C> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Pool(int size, Supplier<C> opener, Consumer<C> closer) {
    this.permits = new Semaphore(size, true);
    this.opener = opener;
    this.closer = closer;
  }

  C borrow() {
    if (closed) {
      throw new SkepException(ErrorCode.EXECUTION, "The metastore has been closed");
    }
    permits.acquireUninterruptibly();
    try {
      C connection = idle.pollFirst();
      return connection == null ? opener.get() : connection;
    } catch (RuntimeException e) {
      permits.release();
      throw e;
    }
  }

  void giveBack(C connection) {
    idle.addFirst(connection);
    permits.release();
    if (closed) {
      closeIdle();
    }
  }

  /** Closes a broken connection, and the idle ones, which have probably met the same fate. */
  void discard(C connection) {
    permits.release();
    closer.accept(connection);
    closeIdle();
  }

  private void closeIdle() {
    for (C connection = idle.poll(); connection != null; connection = idle.poll()) {
      closer.accept(connection);
    }
  }

  @Override
  public void close() {
    closed = true;
    closeIdle();
  }
}
