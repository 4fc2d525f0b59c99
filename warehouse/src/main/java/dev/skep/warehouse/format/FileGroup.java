package dev.skep.warehouse.format;

import dev.skep.warehouse.table.PartitionFiles;
import java.util.List;

/** Files that one scan can read. A partition whose files differ appears in several groups. */
public record FileGroup(ScanFormat format, List<PartitionFiles> partitions) {
  public FileGroup {
    partitions = List.copyOf(partitions);
  }
}
