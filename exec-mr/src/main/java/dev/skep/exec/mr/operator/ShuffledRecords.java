package dev.skep.exec.mr.operator;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** A cursor over what a reduce task receives: by key, and within a key the streamed side last. */
public interface ShuffledRecords {
  /** The side whose rows are not held. A shuffle that is no join has only this one. */
  int STREAMED = 0;

  /** Whether a record is waiting. This may overwrite the row that was taken last. */
  boolean hasNext();

  int side();

  /** Remembers the waiting record's key. */
  void markKey();

  boolean hasMarkedKey();

  /** Points the row at the waiting record, and moves past it. */
  void take(UnsafeRow row);
}
