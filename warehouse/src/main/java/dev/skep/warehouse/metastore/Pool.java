package dev.skep.warehouse.metastore;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.api.backend.Cancellation;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.runtime.FairQueue;
import dev.skep.api.runtime.Requester;
import dev.skep.api.settings.Settings;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A bounded set of connections, which users share fairly. The most recently used is lent first, so
 * few are ever opened.
 */
final class Pool<C> implements AutoCloseable {
  private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);

  private final FairQueue<CountDownLatch> places;
  private final Duration longestWait;
  private final Function<Cancellation, C> opener;
  private final Consumer<C> closer;
  private final Deque<C> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Pool(Settings server, Function<Cancellation, C> opener, Consumer<C> closer) {
    this.places = new FairQueue<>(server.get(MetastoreSettings.CONNECTIONS));
    this.longestWait = server.get(MetastoreSettings.SOCKET_TIMEOUT);
    this.opener = opener;
    this.closer = closer;
  }

  /** The same thread must give the connection back, or discard it. */
  C borrow(Cancellation cancellation) {
    if (closed) {
      throw new SkepException(ErrorCode.EXECUTION, "The metastore has been closed");
    }
    acquire(cancellation);
    try {
      C connection = idle.pollFirst();
      return connection == null ? opener.apply(cancellation) : connection;
    } catch (RuntimeException | Error e) {
      release();
      throw e;
    }
  }

  private void acquire(Cancellation cancellation) {
    CountDownLatch turn = new CountDownLatch(1);
    if (places.takeOrWait(Requester.current(), turn)) {
      return;
    }
    Stopwatch waited = Stopwatch.createStarted();
    while (!Uninterruptibles.awaitUninterruptibly(turn, CHECK_INTERVAL)) {
      // As for a socket, a timeout of zero means none.
      boolean timedOut = !longestWait.isZero() && waited.elapsed().compareTo(longestWait) > 0;
      if ((timedOut || cancellation.isCancelled()) && places.withdraw(turn)) {
        cancellation.throwIfCancelled();
        throw new SkepException(
            ErrorCode.EXECUTION,
            "Gave up waiting for a metastore connection, since all are in use (%s, %s)"
                .formatted(
                    MetastoreSettings.CONNECTIONS.key(), MetastoreSettings.SOCKET_TIMEOUT.key()));
      }
    }
  }

  private void release() {
    places.giveBack(Requester.current()).keySet().forEach(CountDownLatch::countDown);
  }

  void giveBack(C connection) {
    idle.addFirst(connection);
    release();
    if (closed) {
      closeIdle();
    }
  }

  /**
   * Closes a broken connection. The idle ones are closed too, because they are probably broken as
   * well.
   */
  void discard(C connection) {
    release();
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
