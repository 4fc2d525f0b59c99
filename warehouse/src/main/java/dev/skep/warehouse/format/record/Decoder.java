package dev.skep.warehouse.format.record;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.sources.Filter;

/** The reading half of a file format, set up for one {@link Layout}. */
public interface Decoder extends Serializable {
  default boolean isSplittable(Path file, Configuration conf) {
    return true;
  }

  /**
   * Opens a split.
   *
   * @param columns the positions in the layout of the columns to decode
   * @param hints on the layout's column names; rows that fail them may be left out
   */
  Records open(Split split, int[] columns, List<Filter> hints, Configuration conf)
      throws IOException;
}
