package dev.skep.exec.mr.operator;

/** What tasks count, beside Hadoop's own counters. */
public enum Statistic {
  /** Rows that a reduce-side join held while it streamed its other side. */
  JOIN_ROWS_BUFFERED,
  /** Rows that an operator wrote to local disk for want of memory. */
  ROWS_SPILLED
}
