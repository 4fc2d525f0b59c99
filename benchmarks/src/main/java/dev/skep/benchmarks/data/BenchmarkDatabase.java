package dev.skep.benchmarks.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.skep.benchmarks.answer.Row;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;

/** A database of benchmark tables on one server. */
public final class BenchmarkDatabase {
  private final JdbcClient client;

  private BenchmarkDatabase(JdbcClient client) {
    this.client = client;
  }

  /** Creates the database if it is missing, and makes it the client's current one. */
  public static BenchmarkDatabase use(JdbcClient client, String name) {
    client.execute("CREATE DATABASE IF NOT EXISTS `" + name + "`");
    client.configure("USE `" + name + "`");
    return new BenchmarkDatabase(client);
  }

  /** The database that the client is in already. */
  public static BenchmarkDatabase current(JdbcClient client) {
    return new BenchmarkDatabase(client);
  }

  /** Names a database of external tables, so that another location never reuses its tables. */
  public static String nameAt(String name, String location) {
    return name + "_" + Hashing.murmur3_32_fixed().hashString(location, UTF_8);
  }

  /** Whether the table exists and has exactly so many rows, which is what marks it as loaded. */
  public boolean holds(TableShape table, long rows) {
    return holds(table.name(), rows);
  }

  private boolean holds(String table, long rows) {
    try {
      return exists(table) && count(table) == rows;
    } catch (StatementFailure unreadable) {
      // An interrupted load can leave half a file. Any other fault will also stop the reload.
      return false;
    }
  }

  public void requireRows(TableShape table, long rows) {
    long found = count(table.name());
    if (found != rows) {
      throw new BenchmarkException(
          "%s finds %s rows in %s instead of %s. Can it read the files, at the same path?"
              .formatted(client.label(), found, table.name(), rows));
    }
  }

  /** Makes an ORC table of a query's rows, unless it has so many already. */
  public void load(String table, String definition, long rows, String query) {
    if (!holds(table, rows)) {
      client.execute("DROP TABLE IF EXISTS `" + table + "`");
      client.execute(
          "CREATE TABLE `%s` %s %s".formatted(table, definition, FileFormat.ORC.clauses()));
      client.execute("INSERT INTO `%s` %s".formatted(table, query));
    }
  }

  /** Makes a managed table, in place of any of that name. */
  public void create(TableShape table, FileFormat format) {
    drop(table);
    client.execute("CREATE TABLE " + table.definition() + " " + format.clauses());
  }

  /** Makes an external table, in place of any of that name, over whatever is at the location. */
  public void declare(TableShape table, FileFormat format, String location) {
    drop(table);
    String quoted = "'" + location.replace("\\", "\\\\").replace("'", "\\'") + "'";
    client.execute(
        "CREATE EXTERNAL TABLE "
            + table.definition()
            + " "
            + format.clauses()
            + " LOCATION "
            + quoted);
    if (table.partitionKey().isPresent()) {
      // Hive's default batch of 3,000 overflows the stack of an embedded Derby metastore.
      client.execute("SET hive.msck.repair.batch.size=50");
      client.execute("MSCK REPAIR TABLE `" + table.name() + "`");
    }
  }

  /** Makes sure that the table is an external one that shows all of the text. */
  public void expose(TableShape table, TextData text) {
    if (!holds(table, text.rows())) {
      declare(table, FileFormat.TEXT, text.location());
      requireRows(table, text.rows());
    }
  }

  /** Replaces the table's rows with those of the text. */
  public void fill(TableShape table, TextData text) {
    TableShape source = table.unpartitioned(table.name() + "_source");
    declare(source, FileFormat.TEXT, text.location());
    client.execute(table.insertFrom(source));
    drop(source);
  }

  private void drop(TableShape table) {
    client.execute("DROP TABLE IF EXISTS `" + table.name() + "`");
  }

  private boolean exists(String table) {
    return !client.query("SHOW TABLES LIKE '" + table + "'").rows().isEmpty();
  }

  private long count(String table) {
    Row row = client.query("SELECT count(*) FROM `" + table + "`").rows().get(0);
    return ((Number) requireNonNull(row.values().get(0))).longValue();
  }
}
