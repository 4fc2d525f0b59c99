package dev.skep.api.result;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of a finished statement, in order. One thread reads it at a time. */
public interface RowSource extends AutoCloseable {
  /** The next batch, of any size and not to be changed, or null at the end. */
  @Nullable RowBatch next();

  /**
   * As {@link #next}, in the form that {@link RowBatch#decode} reads. A source that holds encoded
   * batches returns them as they are.
   */
  default byte @Nullable [] nextEncoded() {
    RowBatch batch = next();
    return batch == null ? null : batch.encode();
  }

  /**
   * A place between two batches of rows that lie in files.
   *
   * @param nextBytes the size of the batch after it, or 0 at the end
   * @param suspend moves the source back to the place, and frees its buffers and open files until
   *     it is read again
   */
  record Bookmark(long nextBytes, Runnable suspend) {}

  /**
   * Returns the place before the next batch, if the source can tell its size without reading it.
   */
  default Optional<Bookmark> bookmark() {
    return Optional.empty();
  }

  /** About how much heap the source holds for as long as it is open. */
  default long heapBytes() {
    return 0;
  }

  /** Whether the rows are in another process, which keeps a thread and a connection for them. */
  default boolean isRemote() {
    return false;
  }

  /** Starts again from the first row, without running anything again. */
  void rewind();

  @Override
  void close();

  static RowSource of(List<RowBatch> batches) {
    return new RowSource() {
      private int position;

      @Override
      public @Nullable RowBatch next() {
        return position < batches.size() ? batches.get(position++) : null;
      }

      @Override
      public long heapBytes() {
        return batches.stream().mapToLong(RowBatch::sizeInBytes).sum();
      }

      @Override
      public void rewind() {
        position = 0;
      }

      @Override
      public void close() {}
    };
  }
}
