package dev.skep.benchmarks.answer;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A whole query result, in the order in which it arrived. */
public record Answer(List<String> labels, List<Row> rows) {
  /** The answer of a call that returns no rows. */
  public static final Answer NONE = new Answer(List.of(), List.of());

  /** Turns a result set into an answer. */
  @FunctionalInterface
  public interface Reading {
    Answer of(ResultSet results) throws SQLException;
  }

  /** Reads every value, and keeps the number of rows and a hash that ignores their order. */
  public static Answer digest(ResultSet results) throws SQLException {
    int columns = results.getMetaData().getColumnCount();
    long rows = 0;
    long sum = 0;
    while (results.next()) {
      long hash = 0;
      for (int column = 1; column <= columns; column++) {
        // Squaring makes the hash depend on which values share a row, as a linear hash would not.
        hash = hash * hash + 31 * hash + Objects.hashCode(results.getObject(column));
      }
      rows++;
      sum += hash;
    }
    return ofDigest(rows, sum);
  }

  public static Answer ofDigest(long rows, long hash) {
    return new Answer(
        List.of("rows", "hash"),
        List.of(new Row(List.of(BigDecimal.valueOf(rows), BigDecimal.valueOf(hash)))));
  }

  public static Answer read(ResultSet results) throws SQLException {
    ResultSetMetaData columns = results.getMetaData();
    List<String> labels = new ArrayList<>();
    List<Function<String, Object>> parsers = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
      parsers.add(parser(columns, column));
    }
    List<Row> rows = new ArrayList<>();
    while (results.next()) {
      List<@Nullable Object> values = new ArrayList<>(parsers.size());
      for (int i = 0; i < parsers.size(); i++) {
        String text = results.getString(i + 1);
        values.add(text == null ? null : parsers.get(i).apply(text));
      }
      rows.add(new Row(values));
    }
    return new Answer(labels, rows);
  }

  private static Function<String, Object> parser(ResultSetMetaData columns, int column)
      throws SQLException {
    return switch (columns.getColumnType(column)) {
      // DuckDB's sum of integers has a type for which JDBC has no code.
      case Types.OTHER ->
          "HUGEINT".equals(columns.getColumnTypeName(column)) ? BigDecimal::new : text -> text;
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.DECIMAL ->
          BigDecimal::new;
      case Types.FLOAT, Types.DOUBLE -> Double::valueOf;
      default -> text -> text;
    };
  }

  /** Keeps one column, counted from 0. */
  public Answer only(int column) {
    return new Answer(
        labels.subList(column, column + 1),
        rows.stream().map(row -> new Row(row.values().subList(column, column + 1))).toList());
  }

  boolean isApproximate(int column) {
    return rows.stream().anyMatch(row -> row.values().get(column) instanceof Double);
  }
}
