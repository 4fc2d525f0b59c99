package dev.skep.warehouse.metastore;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs SQL on one connection, and prepares each text only once. */
final class Statements implements AutoCloseable {
  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  Statements(Connection connection) {
    this.connection = connection;
  }

  void update(String sql, @Nullable Object... arguments) throws SQLException {
    bound(sql, arguments).executeUpdate();
  }

  /** Returns the rows, whose cells may be null. */
  List<List<Object>> rows(String sql, @Nullable Object... arguments) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (ResultSet result = bound(sql, arguments).executeQuery()) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<Object> row = new ArrayList<>(width);
        for (int column = 1; column <= width; column++) {
          row.add(result.getObject(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** Returns the row of a key that was just read. */
  List<Object> row(String sql, long key) throws SQLException {
    List<List<Object>> rows = rows(sql, key);
    if (rows.isEmpty()) {
      // This is the state of a deadlock, so the call is made again.
      throw new SQLTransactionRollbackException("Another call has just deleted the row", "40001");
    }
    return rows.get(0);
  }

  /** Returns the first column of a query for identifiers. */
  List<Long> ids(String sql, @Nullable Object... arguments) throws SQLException {
    return rows(sql, arguments).stream().map(row -> (Long) row.get(0)).toList();
  }

  private PreparedStatement bound(String sql, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  @Override
  public void close() throws SQLException {
    for (PreparedStatement statement : prepared.values()) {
      statement.close();
    }
  }
}
