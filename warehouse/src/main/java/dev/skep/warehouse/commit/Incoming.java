package dev.skep.warehouse.commit;

import dev.skep.warehouse.catalog.BasicStatistics;
import java.util.OptionalLong;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file on its way into a table.
 *
 * @param name what it is to be called, if that is free
 * @param modified its time if it lies outside the staging directory, and otherwise null
 */
record Incoming(
    Path path, String name, int bucket, long bytes, OptionalLong rows, @Nullable Long modified) {
  Incoming copiedTo(Path copy) {
    return new Incoming(copy, name, bucket, bytes, rows, null);
  }

  BasicStatistics statistics() {
    return new BasicStatistics(1, bytes, rows);
  }
}
