package dev.skep.warehouse.format.record;

import dev.skep.api.runtime.LargeValues;

/**
 * Makes room for what a file's reader is about to hold. A thread reads one file after another, so
 * it is charged only for the largest.
 */
public final class LargeRows {
  /** A batch ends once its values take this much. */
  public static final long BATCH_BYTES = 4 << 20;

  private static final String ROW = "a row of a file";
  private static final String BLOCK = "a stripe, row group or block of a file";

  private LargeRows() {}

  /** Makes room for a row or a batch, unless it is no larger than batches usually are. */
  public static void admit(long bytes) {
    if (bytes > 2 * BATCH_BYTES) {
      LargeValues.admit(ROW, ROW, bytes);
    }
  }

  /**
   * Makes room for the stored bytes of a stripe, a row group or a block, which are read at once.
   */
  public static void admitBlock(long bytes) {
    if (bytes > 2 * BATCH_BYTES) {
      LargeValues.admitBuffer(BLOCK, BLOCK, bytes);
    }
  }
}
