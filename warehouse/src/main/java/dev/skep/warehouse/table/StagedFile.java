package dev.skep.warehouse.table;

import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A finished file in a staging directory, which the commit will name and move.
 *
 * @param partitionValues one for each partition column, static ones included
 * @param bucket the bucket that all its rows belong to, or {@link #NO_BUCKET}
 * @param extension empty, or a suffix such as {@code .gz} that readers depend on
 */
public record StagedFile(
    Path path, List<String> partitionValues, int bucket, String extension, long rows, long bytes)
    implements Serializable {
  public static final int NO_BUCKET = -1;

  public StagedFile {
    partitionValues = List.copyOf(partitionValues);
  }
}
