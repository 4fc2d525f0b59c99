package dev.skep.worker.wire;

import static java.util.Objects.requireNonNull;

import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result that is too large to send at once. The worker reads the next chunk while the client
 * fetches this one.
 */
final class RemoteRows implements RowSource {
  /** This one, the next, and the batch that a cursor reads ahead. */
  private static final int BUFFERED_CHUNKS = 3;

  private final WorkerConnection connection;
  private final long heapBytes;
  private Iterator<byte[]> batches = Collections.emptyIterator();
  private @Nullable Supplier<RowChunk> coming;
  private long withheldBytes;

  RemoteRows(WorkerConnection connection, RowChunk first) {
    this.connection = connection;
    this.coming = () -> first;
    this.heapBytes =
        BUFFERED_CHUNKS
            * Math.max(
                RowChunk.FIRST_BYTES,
                first.encoded().stream().mapToLong(batch -> batch.length).sum());
  }

  @Override
  public long heapBytes() {
    return heapBytes;
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public @Nullable RowBatch next() {
    byte[] batch = nextEncoded();
    return batch == null ? null : RowChunk.decode(batch);
  }

  @Override
  public byte @Nullable [] nextEncoded() {
    if (isBeforeWithheldBatch()) {
      coming = fetch(new Call.Fetch(false, withheldBytes));
      awaitBatches();
    }
    return batches.hasNext() ? batches.next() : null;
  }

  /** Only a withheld batch has a bookmark, at which there is nothing to free. */
  @Override
  public Optional<Bookmark> bookmark() {
    return isBeforeWithheldBatch()
        ? Optional.of(new Bookmark(withheldBytes, () -> {}))
        : Optional.empty();
  }

  private boolean isBeforeWithheldBatch() {
    awaitBatches();
    return !batches.hasNext() && withheldBytes > 0;
  }

  private void awaitBatches() {
    while (!batches.hasNext() && coming != null) {
      RowChunk chunk = takeComing();
      withheldBytes = chunk.withheldBytes();
      coming =
          chunk.isLast() || withheldBytes > 0
              ? null
              : fetch(new Call.Fetch(false, RowChunk.LARGEST_UNASKED_BYTES));
      batches = chunk.encoded().iterator();
    }
  }

  @Override
  public void rewind() {
    if (coming != null) {
      takeComing();
    }
    batches = Collections.emptyIterator();
    coming = fetch(new Call.Fetch(true, RowChunk.LARGEST_UNASKED_BYTES));
  }

  private Supplier<RowChunk> fetch(Call.Fetch call) {
    Supplier<Answer.Rows> answer = connection.begin(call, Answer.Rows.class);
    return () -> answer.get().chunk();
  }

  /**
   * Waits for the chunk that was asked for. The field is cleared first, since an answer can be read
   * only once, even if it is a failure.
   */
  private RowChunk takeComing() {
    Supplier<RowChunk> answer = requireNonNull(coming);
    coming = null;
    return answer.get();
  }

  @Override
  public void close() {
    connection.close();
  }
}
