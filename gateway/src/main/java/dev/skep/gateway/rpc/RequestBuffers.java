package dev.skep.gateway.rpc;

import dev.skep.api.memory.BufferPool;

/** The part of the heap for the requests that are being received or answered, on any transport. */
public final class RequestBuffers {
  /**
   * A request's text is copied several times while it is decoded and its variables are replaced.
   */
  private static final BufferPool POOL = BufferPool.ofHeapPart(16);

  /** What a client is told if its request finds no room. */
  public static final String NO_ROOM =
      "The server has no room for this request: all large requests together may take %d MB, a sixteenth of its heap"
          .formatted(POOL.capacity() >> 20);

  private RequestBuffers() {}

  public static BufferPool.Lease lease() {
    return POOL.lease();
  }
}
