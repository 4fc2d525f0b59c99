package dev.skep.worker.wire;

import dev.skep.api.error.SkepException;
import dev.skep.api.result.RowBatch;
import dev.skep.api.result.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * As many of a result's batches as are sent together. The worker passes each on as the bytes that
 * its task spooled, and only the gateway decodes it.
 *
 * @param withheldBytes the size of the next batch if it is too large to send unasked, or else 0
 */
record RowChunk(List<byte[]> encoded, boolean isLast, long withheldBytes) {
  /** A larger batch is sent only once the gateway has made room for it. */
  static final long LARGEST_UNASKED_BYTES = 4 << 20;

  /** A result within this size is sent whole with the answer that ends its statement. */
  static final long FIRST_BYTES = 1 << 20;

  private static final long LATER_BYTES = 1 << 17;

  static RowChunk first(RowSource rows) {
    return read(rows, FIRST_BYTES, LARGEST_UNASKED_BYTES);
  }

  static RowChunk later(RowSource rows, long largestBytes) {
    return read(rows, LATER_BYTES, largestBytes);
  }

  private static RowChunk read(RowSource rows, long enough, long largestBytes) {
    List<byte[]> batches = new ArrayList<>();
    long bytes = 0;
    while (bytes < enough) {
      long nextBytes = rows.bookmark().map(RowSource.Bookmark::nextBytes).orElse(0L);
      if (nextBytes > largestBytes) {
        return new RowChunk(batches, false, nextBytes);
      }
      byte[] batch = rows.nextEncoded();
      if (batch == null) {
        return new RowChunk(batches, true, 0);
      }
      batches.add(batch);
      bytes += batch.length;
    }
    return new RowChunk(batches, false, 0);
  }

  List<RowBatch> batches() {
    return encoded.stream().map(RowChunk::decode).toList();
  }

  static RowBatch decode(byte[] batch) {
    try {
      return RowBatch.decode(batch);
    } catch (IOException e) {
      throw SkepException.couldNot("read a worker's rows", e);
    }
  }
}
