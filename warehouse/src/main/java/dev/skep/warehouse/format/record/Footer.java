package dev.skep.warehouse.format.record;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What planning needs from the footer of an ORC or Parquet file.
 *
 * @param columnBytes for each column of the file, the decoded size of its values, or less
 */
public record Footer(Shape shape, long rows, List<Long> columnBytes) {

  /** The rows that Spark's and Comet's readers put in a batch, whatever their size. */
  private static final int ROWS_IN_A_BATCH = 8192;

  /**
   * Whether a batch of a fixed number of rows would be too large, which Skep's own readers avoid.
   */
  public boolean hasLargeValues() {
    long largest = columnBytes.stream().mapToLong(Long::longValue).max().orElse(0);
    return largest / Math.max(1, rows / ROWS_IN_A_BATCH) > 4 * LargeRows.BATCH_BYTES;
  }

  /** The position of a name in any case, or -1. */
  public static int indexOf(List<String> names, String name) {
    return IntStream.range(0, names.size())
        .filter(at -> names.get(at).equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }

  /**
   * The part of a footer that most files of a table have in common, such as the schema. Files with
   * equal shapes are read in the same way.
   */
  public interface Shape {
    /** The position in the file of one of the layout's columns, or -1. */
    int position(Layout layout, int column);

    /** The options with which Spark's own reader gives Hive's answer, if there are any. */
    Optional<Map<String, String>> sparkOptions(Layout layout);

    /** Whether a timestamp of the file has room for digits beyond the microsecond. */
    boolean mayHoldNanos();
  }
}
