package dev.skep.session.operation;

import dev.skep.api.result.ColumnValues;
import java.util.List;

/**
 * What one fetch returns.
 *
 * @param firstRow the number of rows before this page
 * @param columns of equal length; none if the statement has no result set
 */
public record Page(long firstRow, List<ColumnValues> columns, boolean hasMore) {
  static final Page NO_RESULT = new Page(0, List.of(), false);

  public int rowCount() {
    return columns.isEmpty() ? 0 : columns.get(0).size();
  }
}
