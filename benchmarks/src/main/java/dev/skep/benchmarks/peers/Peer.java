package dev.skep.benchmarks.peers;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import java.time.Duration;

/**
 * An engine with a protocol of its own. It takes standard SQL, and only reads the files that a
 * HiveServer2 has written.
 */
public sealed interface Peer permits Trino, DuckDb {
  /** How the JDBC URL of such an engine starts. */
  String urlPrefix();

  JdbcClient client(ServerUnderTest server, Duration timeout);

  /** Refuses files that the engine cannot read. */
  void requireReadable(FileFormat format, String location);

  /** Creates the schema if it is missing, and makes it the client's current one. */
  static void use(JdbcClient client, String schema) {
    client.configure("CREATE SCHEMA IF NOT EXISTS " + Quotes.name(schema));
    client.configure("USE " + Quotes.name(schema));
  }

  /**
   * Makes the files at the location a table of the current schema, in place of any of that name.
   */
  void declare(JdbcClient client, TableShape table, FileFormat format, String location);
}
