package dev.skep.warehouse.format.record;

import java.util.NavigableMap;
import java.util.TreeMap;

/** The stripes or row groups of a file, to say which one holds a row. */
public final class Blocks {
  private final NavigableMap<Long, Long> offsetsByFirstRow = new TreeMap<>();
  private long rows;

  public void add(long offset, long rowsInBlock) {
    offsetsByFirstRow.put(rows, offset);
    rows += rowsInBlock;
  }

  public long blockOffset(long row) {
    return offsetsByFirstRow.floorEntry(row).getValue();
  }

  public long rowOffset(long row) {
    return row - offsetsByFirstRow.floorKey(row);
  }
}
