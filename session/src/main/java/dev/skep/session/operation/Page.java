package dev.skep.session.operation;

import dev.skep.api.memory.BufferPool;
import dev.skep.api.result.ColumnValues;
import java.util.List;

/** What one fetch returns. A large page has room in a pool until it has been sent. */
public final class Page {
  private static final BufferPool.Lease NO_ROOM = new BufferPool(0).lease();

  static final Page NO_RESULT = new Page(0, List.of(), false);

  private final long firstRow;
  private final List<ColumnValues> columns;
  private final boolean hasMore;
  private final BufferPool.Lease room;
  private final Delivery delivery;

  Page(long firstRow, List<ColumnValues> columns, boolean hasMore) {
    this(firstRow, columns, hasMore, NO_ROOM);
  }

  Page(long firstRow, List<ColumnValues> columns, boolean hasMore, BufferPool.Lease room) {
    this.firstRow = firstRow;
    this.columns = columns;
    this.hasMore = hasMore;
    this.room = room;
    this.delivery = new Delivery(room, sizeInBytes());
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

  /** Notes that only the page's encoded form is still needed. */
  public Delivery encoded() {
    room.shrinkTo(sizeInBytes());
    return delivery;
  }
}
