package dev.skep.warehouse.catalog;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Chooses partitions.
 *
 * @param bounds implied by {@code test}; they only let the catalog look at fewer partitions, and
 *     never hide the default partition from it
 * @param test decides, from a partition's values
 */
public record PartitionFilter(List<KeyBound> bounds, Predicate<List<String>> test) {
  public static final PartitionFilter ALL = new PartitionFilter(List.of(), values -> true);

  public PartitionFilter {
    bounds = List.copyOf(bounds);
  }

  /**
   * The partitions that have exactly the given text in the given (lower-case) partition columns.
   */
  public static PartitionFilter matching(Table table, Map<String, String> partialSpec) {
    List<String> keys = table.partitionColumns().stream().map(Column::name).toList();
    List<KeyBound> bounds = new ArrayList<>();
    Predicate<List<String>> test = values -> true;
    for (Map.Entry<String, String> entry : partialSpec.entrySet()) {
      int position = keys.indexOf(entry.getKey());
      if (position < 0) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT,
            "%s is not a partition column of %s".formatted(entry.getKey(), table.name()));
      }
      String wanted = entry.getValue();
      bounds.add(new KeyBound(entry.getKey(), KeyBound.Comparison.IN, List.of(wanted)));
      test = test.and(values -> values.get(position).equals(wanted));
    }
    return new PartitionFilter(bounds, test);
  }
}
