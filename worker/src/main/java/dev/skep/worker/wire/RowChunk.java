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
 */
record RowChunk(List<byte[]> encoded, boolean isLast) {
  /** A result within this size is sent whole with the answer that ends its statement. */
  private static final long FIRST_BYTES = 1 << 20;

  private static final long LATER_BYTES = 1 << 17;

  static RowChunk first(RowSource rows) {
    return read(rows, FIRST_BYTES);
  }

  static RowChunk later(RowSource rows) {
    return read(rows, LATER_BYTES);
  }

  private static RowChunk read(RowSource rows, long enough) {
    List<byte[]> batches = new ArrayList<>();
    long bytes = 0;
    while (bytes < enough) {
      byte[] batch = rows.nextEncoded();
      if (batch == null) {
        return new RowChunk(batches, true);
      }
      batches.add(batch);
      bytes += batch.length;
    }
    return new RowChunk(batches, false);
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
