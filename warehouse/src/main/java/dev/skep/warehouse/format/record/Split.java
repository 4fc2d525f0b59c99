package dev.skep.warehouse.format.record;

import dev.skep.warehouse.table.DataFile;
import org.apache.hadoop.fs.Path;

/** A range of a file's bytes. */
public record Split(DataFile file, long start, long length) {
  public static Split whole(DataFile file) {
    return new Split(file, 0, file.length());
  }

  public Path path() {
    return file.path();
  }

  public long end() {
    return start + length;
  }
}
