package dev.skep.benchmarks.tpc;

import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TableShape.Field;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchTable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The eight tables of TPC-H, with the two fact tables partitioned by date. */
final class TpchSchema {
  private static final Map<String, String> PARTITION_KEYS =
      Map.of("lineitem", "l_shipdate", "orders", "o_orderdate");

  private TpchSchema() {}

  static List<TableShape> tables() {
    return TpchTable.getTables().stream()
        .map(TpchSchema::shape)
        .sorted(Comparator.comparing(TableShape::name))
        .toList();
  }

  private static TableShape shape(TpchTable<?> table) {
    return new TableShape(
        table.getTableName(),
        table.getColumns().stream()
            .map(column -> new Field(column.getColumnName(), type(column)))
            .toList(),
        Optional.ofNullable(PARTITION_KEYS.get(table.getTableName())));
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INT";
      case DATE -> "DATE";
      // The specification has decimals where the generator has doubles.
      case DOUBLE -> "DECIMAL(12,2)";
      case VARCHAR -> "STRING";
    };
  }
}
