package dev.skep.warehouse.catalog;

import dev.skep.warehouse.table.Partition;
import dev.skep.warehouse.table.Table;
import java.io.Serializable;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.lang3.SerializationUtils;

/**
 * All that is known of a temporary table.
 *
 * @param partitions by name
 * @param statistics by partition values, then by column
 */
record TemporaryTable(
    Table table,
    SortedMap<String, Partition> partitions,
    List<Constraint> constraints,
    Map<List<String>, Map<String, ColumnStatistics>> statistics)
    implements Serializable {

  /**
   * Reads what {@link #encode} wrote. The text never leaves the server, and no client can set it.
   */
  static TemporaryTable decode(String definition) {
    return SerializationUtils.deserialize(Base64.getDecoder().decode(definition));
  }

  String encode() {
    return Base64.getEncoder().encodeToString(SerializationUtils.serialize(this));
  }
}
