package dev.skep.warehouse.table;

import java.util.List;

/** A partition and the files that it held when it was listed. */
public record PartitionFiles(Partition partition, List<DataFile> files) {
  public PartitionFiles {
    files = List.copyOf(files);
  }

  public long sizeInBytes() {
    return files.stream().mapToLong(DataFile::length).sum();
  }
}
