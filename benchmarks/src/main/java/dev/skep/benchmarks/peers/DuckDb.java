package dev.skep.benchmarks.peers;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.ServerUnderTest;
import dev.skep.benchmarks.client.SqlDialect;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;

/** DuckDB, which runs in this JVM's process. Tables are views over local Parquet files. */
public final class DuckDb implements Peer {
  public static final String IN_MEMORY = "jdbc:duckdb:";

  private final Properties settings = new Properties();

  public DuckDb(int mebibytes, int threads) {
    settings.setProperty("memory_limit", mebibytes + "MiB");
    settings.setProperty("threads", Integer.toString(threads));
    // It would otherwise spill into the working directory.
    settings.setProperty(
        "temp_directory",
        Path.of(System.getProperty("java.io.tmpdir"), "duckdb-" + UUID.randomUUID()).toString());
  }

  @Override
  public String urlPrefix() {
    return IN_MEMORY;
  }

  @Override
  public JdbcClient client(ServerUnderTest server, Duration timeout) {
    return new JdbcClient(
        server.label(),
        () -> DriverManager.getConnection(server.url(), settings),
        SqlDialect.STANDARD,
        timeout);
  }

  @Override
  public void requireReadable(FileFormat format, String location) {
    if (format != FileFormat.PARQUET) {
      throw new BenchmarkException(
          "DuckDB is measured on Parquet only, not on %s; leave it out, or use --format parquet"
              .formatted(format));
    }
    if (!location.startsWith("file:")) {
      throw new BenchmarkException("DuckDB reads local files only; give --shared a folder");
    }
  }

  @Override
  public void declare(JdbcClient client, TableShape table, FileFormat format, String location) {
    String folder = location.replaceFirst("^file:/+", "/").replaceAll("[*?\\[]", "[$0]");
    // As in Hive, a file whose name starts with a dot or an underscore holds no rows.
    String files =
        folder + table.partitionKey().map(key -> "/" + key + "=*").orElse("") + "/[!._]*";
    // The view is part of the session, because a database in memory ends with its connection.
    client.configure(
        "CREATE OR REPLACE VIEW %s AS SELECT %s FROM read_parquet(%s, %s)"
            .formatted(
                Quotes.name(table.name()),
                table.columns().stream()
                    .map(column -> Quotes.name(column.name()))
                    .collect(joining(", ")),
                Quotes.text(files),
                partitioning(table)));
  }

  private static String partitioning(TableShape table) {
    if (table.partitionKey().isEmpty()) {
      return "hive_partitioning = false";
    }
    TableShape.Field key = Iterables.getLast(table.columns());
    return "hive_partitioning = true, hive_types = {%s: %s}"
        .formatted(Quotes.text(key.name()), Quotes.text(key.type()));
  }
}
