package dev.skep.warehouse.table;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * A partition. A table without partition columns is read as one partition with no values.
 *
 * @param values one for each partition column, as the metastore holds them
 * @param createTime in seconds since 1970; 0 until the partition is created
 */
public record Partition(
    List<String> values, Storage storage, Map<String, String> properties, long createTime)
    implements Serializable {
  public Partition {
    values = List.copyOf(values);
    properties = Map.copyOf(properties);
  }

  public static Partition whole(Table table) {
    return new Partition(List.of(), table.storage(), table.properties(), table.createTime());
  }

  public Partition withStorage(Storage newStorage) {
    return new Partition(values, newStorage, properties, createTime);
  }

  public Partition withProperties(Map<String, String> newProperties) {
    return new Partition(values, storage, newProperties, createTime);
  }
}
