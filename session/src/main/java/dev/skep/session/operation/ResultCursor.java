package dev.skep.session.operation;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.BufferPool;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import dev.skep.api.type.Column;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a result's batches, which have any size, into the pages that a client asks for. Clients take
 * an empty page for the end, and some a short one, so a page is filled unless the rows or the byte
 * limit run out. If memory for pages is short, a fetch waits.
 */
final class ResultCursor implements AutoCloseable {
  /** A page's arrays grow by doubling, and it is copied twice on its way to the client. */
  private static final int COPIES = 4;

  /** A page this small is filled without looking at how large it may become. */
  private static final long SMALL_PAGE_BYTES = 32 << 10;

  /** Rows that take less than this are not worth a file. */
  private static final long UNSPILLED_BYTES = 1 << 10;

  private final List<Column> columns;
  private final long byteLimit;
  private final BufferPool pages;
  private final ReentrantLock lock = new ReentrantLock();
  private RowSource source;
  private @Nullable RowBatch batch;
  private Optional<RowSource.Bookmark> batchStart = Optional.empty();
  private int rowInBatch;

  /** How many of the source's next rows were fetched before the cursor was spilled. */
  private long alreadyFetched;

  private long position;
  private long bytesPerRow = Integer.MAX_VALUE;

  /**
   * A failed read lost rows, so later fetches repeat the failure rather than skip them silently.
   */
  private @Nullable RuntimeException failure;

  private boolean closed;
  private volatile boolean exhausted;
  private volatile long heapBytes;

  ResultCursor(List<Column> columns, RowSource source, long byteLimit, BufferPool pages) {
    this.columns = columns;
    this.source = source;
    this.byteLimit = Math.min(byteLimit, pages.capacity() / COPIES);
    this.pages = pages;
    weigh();
  }

  Page fetch(FetchFrom from, int maxRows) {
    lock.lock();
    try {
      if (closed) {
        throw new SkepException(ErrorCode.REFUSED, "Invalid OperationHandle: it was closed");
      }
      if (from == FetchFrom.START) {
        rewind();
      }
      if (failure != null) {
        throw failure;
      }
      return nextPage(maxRows);
    } finally {
      weigh();
      lock.unlock();
    }
  }

  private Page nextPage(int maxRows) {
    BufferPool.Lease room = pages.lease();
    try {
      RowBatch rows = fill(maxRows, room);
      room.shrinkTo(COPIES * rows.sizeInBytes());
      Page page = new Page(position, rows.columns(), hasMore(), room);
      position += rows.rowCount();
      exhausted = rows.rowCount() == 0;
      return page;
    } catch (RuntimeException e) {
      room.close();
      failure = e;
      throw e;
    } catch (Error e) {
      room.close();
      throw e;
    }
  }

  /** Whether the last page was the empty one, which is where most clients stop. */
  boolean isExhausted() {
    return exhausted;
  }

  /** About how much heap {@link #spill} would free. */
  long heapBytes() {
    return heapBytes;
  }

  /** The source may have read as much again ahead. */
  private void weigh() {
    heapBytes =
        source.isRemote() ? 0 : source.heapBytes() + (batch == null ? 0 : 2 * batch.sizeInBytes());
  }

  private void rewind() {
    source.rewind();
    batch = null;
    alreadyFetched = 0;
    position = 0;
    failure = null;
  }

  private RowBatch fill(int maxRows, BufferPool.Lease room) {
    RowBatch page = RowBatch.empty(columns);
    while (page.rowCount() == 0 || (page.rowCount() < maxRows && page.sizeInBytes() < byteLimit)) {
      RowBatch next = unreadBatch();
      if (next == null) {
        batchStart = source.bookmark();
        batchStart.ifPresent(start -> makeRoom(room, page, maxRows, start.nextBytes()));
        if (!readBatch()) {
          break;
        }
        continue;
      }
      makeRoom(room, page, maxRows, next.sizeInBytes());
      int wanted = Math.min(maxRows - page.rowCount(), next.rowCount() - rowInBatch);
      // Near the byte limit, rows are added one at a time, so a page exceeds it by one row at most.
      int count = page.sizeInBytes() + next.sizeInBytes() <= byteLimit ? wanted : 1;
      page.appendRows(next, rowInBatch, rowInBatch + count);
      rowInBatch += count;
    }
    return page;
  }

  /**
   * Takes room for the whole page at once, so that no fetch waits with most of a page built. The
   * room is changed only when the estimate has changed much.
   */
  private void makeRoom(BufferPool.Lease room, RowBatch page, int maxRows, long batchBytes) {
    long built = page.sizeInBytes();
    if (built + batchBytes > SMALL_PAGE_BYTES) {
      long whole = Math.min(byteLimit, built + (maxRows - page.rowCount()) * bytesPerRow);
      long needed = COPIES * (whole + batchBytes);
      if (needed < room.bytes() / 2 || COPIES * (built + batchBytes) > room.bytes()) {
        room.resize(needed);
      }
    }
  }

  private boolean hasMore() {
    while (unreadBatch() == null) {
      batchStart = source.bookmark();
      if (batchStart.isPresent()) {
        return batchStart.get().nextBytes() > 0;
      } else if (!readBatch()) {
        return false;
      }
    }
    return true;
  }

  private @Nullable RowBatch unreadBatch() {
    if (batch != null && rowInBatch == batch.rowCount()) {
      batch = null;
    }
    return batch;
  }

  private boolean readBatch() {
    batch = source.next();
    if (batch == null) {
      return false;
    }
    rowInBatch = (int) Math.min(alreadyFetched, batch.rowCount());
    alreadyFetched -= rowInBatch;
    bytesPerRow = 1 + batch.sizeInBytes() / Math.max(1, batch.rowCount());
    return true;
  }

  /**
   * Frees the heap and the open file that the cursor holds. It does nothing during a fetch, or to
   * rows that are in a worker.
   */
  void spill(SpillDirectory directory) {
    if (!lock.tryLock()) {
      return;
    }
    try {
      if (closed || source.isRemote()) {
        return;
      } else if (source.heapBytes() > UNSPILLED_BYTES) {
        moveToFile(directory);
      } else if (batch == null) {
        source.bookmark().ifPresent(next -> next.suspend().run());
      } else if (batchStart.isPresent()) {
        batchStart.get().suspend().run();
        alreadyFetched = rowInBatch;
        batch = null;
      }
    } finally {
      weigh();
      lock.unlock();
    }
  }

  /** If the copy fails, the cursor goes on from the rows in memory. */
  private void moveToFile(SpillDirectory directory) {
    batch = null;
    alreadyFetched = position;
    RowSource inMemory = source;
    inMemory.rewind();
    try {
      source = SpilledRows.copy(inMemory, directory.newFile(), () -> {});
    } catch (SkepException e) {
      inMemory.rewind();
      throw e;
    }
    inMemory.close();
  }

  @Override
  public void close() {
    lock.lock();
    try {
      closed = true;
      batch = null;
      source.close();
    } finally {
      lock.unlock();
    }
  }
}
