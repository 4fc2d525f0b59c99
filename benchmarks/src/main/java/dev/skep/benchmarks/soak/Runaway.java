package dev.skep.benchmarks.soak;

/** An ordinary mistake that must harm nobody but the user who makes it. */
public enum Runaway {
  /** A huge cross join, which is cancelled or times out. */
  CROSS_JOIN,
  /** A regular expression that backtracks without end, which is cancelled or times out. */
  BACKTRACKING,
  /** Two queries at once whose tasks would take all the cores for hours. */
  LONG_TASKS,
  /** A filter above 20 chained WITH queries, which must simply run. */
  CHAINED_WITH,
  /** A {@code collect_list} of gigabytes. */
  HUGE_LIST,
  /** A {@code split} of a string into a hundred million parts. */
  HUGE_SPLIT,
  /** {@code ORDER BY} with a limit of a billion on three rows, which must simply run. */
  HUGE_LIMIT,
  /** 600 cursors that are left open. */
  OPEN_CURSORS,
  /** A table of 5,000 partitions that is made, altered and dropped. */
  MANY_PARTITIONS
}
