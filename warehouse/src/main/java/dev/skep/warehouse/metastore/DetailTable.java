package dev.skep.warehouse.metastore;

import static java.util.Collections.nCopies;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The metastore's SQL tables that hold a map or a list for each row of another table. The key of a
 * list's element is its position.
 */
enum DetailTable {
  PARTITION_PARAMS("PART_ID", "PARAM_KEY", "PARAM_VALUE"),
  PARTITION_KEY_VALS("PART_ID", "INTEGER_IDX", "PART_KEY_VAL"),
  SD_PARAMS("SD_ID", "PARAM_KEY", "PARAM_VALUE"),
  BUCKETING_COLS("SD_ID", "INTEGER_IDX", "BUCKET_COL_NAME"),
  SORT_COLS("SD_ID", "INTEGER_IDX", "COLUMN_NAME", "\"ORDER\""),
  SERDE_PARAMS("SERDE_ID", "PARAM_KEY", "PARAM_VALUE"),
  COLUMNS_V2("CD_ID", "INTEGER_IDX", "COLUMN_NAME", "TYPE_NAME", "COMMENT");

  private final String select;
  private final String insert;
  private final String update;
  private final String delete;

  DetailTable(String owner, String key, String... values) {
    String columns = String.join(", ", values);
    String ofEntry = " WHERE %s = ? AND %s = ?".formatted(owner, key);
    select = "SELECT %s, %s FROM %s WHERE %s = ?".formatted(key, columns, name(), owner);
    insert =
        "INSERT INTO %s (%s, %s, %s) VALUES (%s)"
            .formatted(
                name(), columns, owner, key, String.join(", ", nCopies(values.length + 2, "?")));
    update =
        Stream.of(values).collect(joining(" = ?, ", "UPDATE " + name() + " SET ", " = ?"))
            + ofEntry;
    delete = "DELETE FROM " + name() + ofEntry;
  }

  /** The contents for one owner: each key with its row's other cells. */
  record Entries(Map<Object, List<?>> cells) {
    static final Entries NONE = new Entries(Map.of());

    static Entries of(@Nullable Map<String, String> map) {
      Map<Object, List<?>> cells = new HashMap<>();
      if (map != null) {
        map.forEach((key, value) -> cells.put(key, singletonList(value)));
      }
      return new Entries(cells);
    }

    static <T> Entries of(@Nullable List<T> list, Function<T, List<?>> toCells) {
      Map<Object, List<?>> cells = new HashMap<>();
      if (list != null) {
        list.forEach(element -> cells.put(cells.size(), toCells.apply(element)));
      }
      return new Entries(cells);
    }

    Map<String, String> toMap() {
      Map<String, String> map = new HashMap<>();
      cells.forEach((key, row) -> map.put((String) key, (String) row.get(0)));
      return map;
    }

    <T> List<T> toList(Function<List<?>, T> fromCells) {
      return new TreeMap<>(cells)
          .values().stream().map(fromCells).collect(toCollection(ArrayList::new));
    }
  }

  Entries read(Statements sql, long owner) throws SQLException {
    Map<Object, List<?>> cells = new HashMap<>();
    sql.rows(select, owner).forEach(row -> cells.put(row.get(0), row.subList(1, row.size())));
    return new Entries(cells);
  }

  /** Writes only the entries that differ. */
  void write(Statements sql, long owner, Entries before, Entries after) throws SQLException {
    for (Object key : before.cells().keySet()) {
      if (!after.cells().containsKey(key)) {
        sql.update(delete, owner, key);
      }
    }
    for (Map.Entry<Object, List<?>> entry : after.cells().entrySet()) {
      List<?> old = before.cells().get(entry.getKey());
      if (!entry.getValue().equals(old)) {
        List<Object> arguments = new ArrayList<>(entry.getValue());
        arguments.add(owner);
        arguments.add(entry.getKey());
        sql.update(old == null ? insert : update, arguments.toArray());
      }
    }
  }
}
