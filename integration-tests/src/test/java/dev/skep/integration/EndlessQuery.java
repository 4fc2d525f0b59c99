package dev.skep.integration;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.Assertions;

/** A query that keeps one map task busy for days, running in the background. */
public final class EndlessQuery implements AutoCloseable {
  private final Statement statement;
  private final CompletableFuture<SQLException> failure;

  /** The table may be any that has a row and a column {@code id}. A timeout of 0 is none. */
  public EndlessQuery(Sql sql, String table, int timeoutSeconds) throws SQLException {
    String spread = " LATERAL VIEW posexplode(split(space(9999 + id), ' ')) %1$s AS %1$s1, %1$s2";
    String query =
        "SELECT max(md5(concat(a1, b1, c1))) FROM "
            + table
            + spread.formatted("a")
            + spread.formatted("b")
            + spread.formatted("c");
    statement = sql.connection().createStatement();
    statement.setQueryTimeout(timeoutSeconds);
    failure =
        CompletableFuture.supplyAsync(
            () ->
                Assertions.catchThrowableOfType(SQLException.class, () -> statement.execute(query)),
            work -> new Thread(work).start());
  }

  public boolean hasEnded() {
    return failure.isDone();
  }

  public void cancel() throws SQLException {
    statement.cancel();
  }

  /** Waits for the query to fail. */
  public SQLException failure() {
    return failure.orTimeout(10, TimeUnit.MINUTES).join();
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
