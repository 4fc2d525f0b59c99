package dev.skep.warehouse.catalog;

import java.util.List;

/**
 * A limit on one partition column, compared in the column's type. Both ends of a range are
 * inclusive.
 *
 * @param values the allowed values for {@code IN}; otherwise the one end of the range
 */
public record KeyBound(String column, Comparison comparison, List<String> values) {
  /** How a partition's value must relate to the bound's values. */
  public enum Comparison {
    IN,
    AT_LEAST,
    AT_MOST
  }

  public KeyBound {
    values = List.copyOf(values);
  }
}
