package dev.skep.benchmarks.soak;

import java.sql.SQLException;
import java.sql.Statement;

/**
 * Cancels a statement at a chosen moment. After JDBC's {@code execute}, Hive's driver would hold
 * the cancel back until its poll returned, or drop it if the statement were still compiling.
 */
final class AsyncStatements {
  private AsyncStatements() {}

  /** Returns once the statement is compiled. */
  static void start(Statement statement, String sql) throws SQLException {
    try {
      statement.getClass().getMethod("executeAsync", String.class).invoke(statement, sql);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e);
    }
  }

  /** Cancels the statement, and throws unless it has succeeded all the same. */
  static void cancelAndAwait(Statement statement) throws SQLException {
    statement.cancel();
    statement.getUpdateCount();
  }
}
