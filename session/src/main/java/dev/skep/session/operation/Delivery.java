package dev.skep.session.operation;

import dev.skep.api.memory.BufferPool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a page's room until the page has been sent. If its client is slow to take it, the page
 * moves to a pool for slow clients, so that it holds up no other fetch. If that pool is full too,
 * the client is disconnected.
 */
public final class Delivery {
  private static final Duration PROMPTLY = Duration.ofSeconds(10);
  private static final BufferPool OF_SLOW_CLIENTS = BufferPool.ofHeapPart(8);

  /** Stands for the delivery of any reply that is too small to count. */
  public static final Delivery UNCOUNTED = new Delivery(new BufferPool(0).lease(), 0);

  private final long bytes;
  private final BufferPool slowClients;
  private final CompletableFuture<Boolean> wasPrompt = new CompletableFuture<>();

  Delivery(BufferPool.Lease room, long bytes) {
    this(room, bytes, PROMPTLY, OF_SLOW_CLIENTS);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  Delivery(BufferPool.Lease room, long bytes, Duration promptly, BufferPool slowClients) {
    this.bytes = bytes;
    this.slowClients = slowClients;
    if (room.bytes() == 0) {
      wasPrompt.complete(true);
    } else {
      wasPrompt
          .completeOnTimeout(false, promptly.toMillis(), TimeUnit.MILLISECONDS)
          .thenRun(room::close);
    }
  }

  /**
   * Notes that the bytes are being written to a connection.
   *
   * @return the action to run once they have been written, or have failed to be
   */
  @SuppressWarnings("FutureReturnValueIgnored")
  public Runnable begin(Runnable disconnect) {
    BufferPool.Lease slowRoom = slowClients.lease();
    CompletableFuture<Void> moved =
        wasPrompt.thenAccept(
            prompt -> {
              if (!prompt && !slowRoom.tryResize(bytes)) {
                disconnect.run();
              }
            });
    return () -> {
      wasPrompt.complete(true);
      moved.thenRun(slowRoom::close);
    };
  }
}
