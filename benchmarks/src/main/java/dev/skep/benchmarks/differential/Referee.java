package dev.skep.benchmarks.differential;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.peers.DuckDb;
import dev.skep.benchmarks.queries.RandomTables;
import java.time.Duration;

/**
 * Gives the answers that standard SQL defines. It is DuckDB, in memory, which shares no code with
 * Hive or Spark.
 */
final class Referee implements AutoCloseable {
  private static final int MEBIBYTES = 2048;

  private final JdbcClient client =
      new DuckDb(MEBIBYTES, 1)
          .client(new ServerUnderTest("referee", DuckDb.IN_MEMORY), Duration.ofMinutes(1));

  Referee(RandomTables tables) {
    // The standard leaves this order to the engine, so the referee takes Hive's.
    client.configure("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
    tables.plainStatements().forEach(client::configure);
  }

  ProbeOutcome ask(Probe query) {
    try {
      return client.send(
          statement ->
              ProbeOutcome.ofRows(query.family(), statement.executeQuery(respelled(query.sql()))));
    } catch (StatementFailure failure) {
      return ProbeOutcome.of(failure);
    }
  }

  /** Replaces the three forms that the generator spells in Hive's way. */
  private static String respelled(String sql) {
    return sql.replace("LEFT SEMI JOIN", "SEMI JOIN")
        .replace("<=>", "IS NOT DISTINCT FROM")
        .replaceAll("GROUP BY [^()]* GROUPING SETS", "GROUP BY GROUPING SETS");
  }

  @Override
  public void close() {
    client.close();
  }
}
