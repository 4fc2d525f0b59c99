package dev.skep.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.client.SqlDialect;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Properties;

/** Trino, whose URL names a catalog of its Hive connector. Tables are external, and analysed. */
public final class Trino implements Peer {
  @Override
  public String urlPrefix() {
    return "jdbc:trino://";
  }

  @Override
  public JdbcClient client(ServerUnderTest server, Duration timeout) {
    Properties properties = new Properties();
    // The driver refuses a property that the URL has too.
    if (!server.url().matches(".*[?&]user=.*")) {
      properties.setProperty("user", System.getProperty("user.name"));
    }
    return new JdbcClient(
        server.label(),
        () -> DriverManager.getConnection(server.url(), properties),
        SqlDialect.STANDARD,
        timeout);
  }

  @Override
  public void requireReadable(FileFormat format, String location) {
    if (format == FileFormat.TEXT) {
      throw new BenchmarkException("Trino is measured on Parquet and ORC only, not on text");
    }
  }

  @Override
  public void declare(JdbcClient client, TableShape table, FileFormat format, String location) {
    String name = Quotes.name(table.name());
    client.execute("DROP TABLE IF EXISTS " + name);
    client.execute(
        "CREATE TABLE %s (%s) WITH (format = '%s', external_location = %s, partitioned_by = ARRAY[%s])"
            .formatted(
                name,
                table.columns().stream()
                    .map(
                        column ->
                            Quotes.name(column.name())
                                + " "
                                + column.type().replace("STRING", "VARCHAR"))
                    .collect(joining(", ")),
                format.name(),
                // Trino reads a file: location as an empty table.
                Quotes.text(location.replaceFirst("^file:/+", "local:///")),
                table.partitionKey().map(Quotes::text).orElse("")));
    if (table.partitionKey().isPresent()) {
      client.execute(
          "CALL system.sync_partition_metadata(current_schema, %s, 'ADD')"
              .formatted(Quotes.text(table.name())));
    }
    client.execute("ANALYZE " + name);
  }
}
