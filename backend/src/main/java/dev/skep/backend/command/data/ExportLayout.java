package dev.skep.backend.command.data;

import dev.skep.warehouse.files.Locations;
import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import org.apache.hadoop.fs.Path;

/** Where Hive keeps the parts of an exported table. */
record ExportLayout(Path root) {
  Path metadata() {
    return Locations.child(root, "_metadata");
  }

  Path data(Table table, Partition partition) {
    return Locations.child(
        root, table.isPartitioned() ? table.partitionName(partition.values()) : "data");
  }
}
