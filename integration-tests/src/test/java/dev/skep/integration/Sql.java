package dev.skep.integration;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.distribution.StockDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * One session through the stock JDBC driver: SQL in, text out. A failed statement fails the test.
 */
public final class Sql implements AutoCloseable {
  private final Connection connection;

  private Sql(Connection connection) {
    this.connection = connection;
  }

  public static Sql connect(String url, String user) {
    try {
      return new Sql(StockDriver.connect(url, user));
    } catch (SQLException e) {
      throw new AssertionError("Could not connect to " + url + ": " + e.getMessage(), e);
    }
  }

  public Connection connection() {
    return connection;
  }

  public void execute(String... statements) {
    for (String sql : statements) {
      run(sql, statement -> sql);
    }
  }

  /** Each row as its values joined by {@code " | "}, with {@code NULL} for null. */
  public List<String> rows(String sql) {
    return run(sql, statement -> rows(statement.getResultSet()));
  }

  /** The only row of a result. */
  public String value(String sql) {
    List<String> rows = rows(sql);
    assertThat(rows).as(sql).hasSize(1);
    return rows.get(0);
  }

  public List<String> labels(String sql) {
    return run(sql, statement -> labels(statement.getResultSet()));
  }

  /** Runs a statement and returns its operation log. */
  public List<String> log(String sql) {
    return run(sql, StockDriver::queryLog);
  }

  /** The error of a statement that must fail, whether in compiling, running or fetching. */
  public SQLException error(String sql) {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        rows(statement.getResultSet());
      }
    } catch (SQLException e) {
      return e;
    }
    throw new AssertionError("Expected an error from: " + sql);
  }

  public static List<String> rows(ResultSet result) throws SQLException {
    int width = result.getMetaData().getColumnCount();
    List<String> rows = new ArrayList<>();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" | ");
      for (int column = 1; column <= width; column++) {
        row.add(requireNonNullElse(result.getString(column), "NULL"));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  public static List<String> labels(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> labels = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      labels.add(columns.getColumnLabel(column));
    }
    return labels;
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new AssertionError("Could not close the session", e);
    }
  }

  private <T> T run(String sql, Outcome<T> outcome) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return outcome.of(statement);
    } catch (SQLException e) {
      throw new AssertionError(sql + "\n" + e.getMessage(), e);
    }
  }

  private interface Outcome<T> {
    T of(Statement executed) throws SQLException;
  }
}
