package dev.skep.session.operation;

import dev.skep.api.memory.BufferPool;
import dev.skep.api.result.ColumnValues;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** What one fetch returns. A large page has room in a pool until it has been sent. */
public final class Page {
  private static final BufferPool.Lease NO_ROOM = new BufferPool(0).lease();

  static final Page NO_RESULT = new Page(0, List.of(), false);

  /**
   * After this time the room is given back, so that a client that stops reading holds up nobody.
   */
  private static final Duration LONGEST_SENDING = Duration.ofSeconds(10);

  private final long firstRow;
  private final List<ColumnValues> columns;
  private final boolean hasMore;
  private final BufferPool.Lease room;
  private final CompletableFuture<Boolean> sent = new CompletableFuture<>();

  Page(long firstRow, List<ColumnValues> columns, boolean hasMore) {
    this(firstRow, columns, hasMore, NO_ROOM);
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  Page(long firstRow, List<ColumnValues> columns, boolean hasMore, BufferPool.Lease room) {
    this.firstRow = firstRow;
    this.columns = columns;
    this.hasMore = hasMore;
    this.room = room;
    if (room.bytes() > 0) {
      sent.completeOnTimeout(false, LONGEST_SENDING.toMillis(), TimeUnit.MILLISECONDS)
          .thenRun(room::close);
    }
  }

  /** The number of rows before this page. */
  public long firstRow() {
    return firstRow;
  }

  /** Columns of equal length; none if the statement has no result set. */
  public List<ColumnValues> columns() {
    return columns;
  }

  public boolean hasMore() {
    return hasMore;
  }

  public int rowCount() {
    return columns.isEmpty() ? 0 : columns.get(0).size();
  }

  public long sizeInBytes() {
    return columns.stream().mapToLong(ColumnValues::sizeInBytes).sum();
  }

  /**
   * Notes that only the page's encoded form is still needed.
   *
   * @return the action to run when that has been sent
   */
  public Runnable encoded() {
    room.shrinkTo(sizeInBytes());
    CompletableFuture<Boolean> end = sent;
    return () -> end.complete(true);
  }
}
