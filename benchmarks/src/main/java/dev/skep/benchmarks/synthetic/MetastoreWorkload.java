package dev.skep.benchmarks.synthetic;

import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.answer.Row;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.BenchmarkDatabase;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.timing.TimedQuery;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Small queries and metadata calls in a database that has many empty tables, and one with rows. */
public final class MetastoreWorkload {
  /** The workload's name at the usual size, for which alone there is a target. */
  public static final String NAME = "metastore";

  public static final int USUAL_TABLES = 5000;

  private final EventsTable small = new EventsTable(1000);
  private final DataCache cache;
  private final int tables;
  private final String database;

  /** A call on a connection's metadata, in one round. */
  @FunctionalInterface
  private interface MetadataCall {
    ResultSet on(DatabaseMetaData metadata, int round) throws SQLException;
  }

  public MetastoreWorkload(DataCache cache, int tables) {
    this.cache = cache;
    this.tables = tables;
    this.database = EventsTable.databaseName(cache, "synthetic_tables_" + tables);
  }

  /** Makes the tables that the server does not have yet. */
  public void prepare(JdbcClient client) {
    BenchmarkDatabase current = BenchmarkDatabase.use(client, database);
    small.expose(cache, current);
    Set<Row> existing =
        Set.copyOf(client.time("SHOW TABLES", InteractiveWorkload::tableNames).answer().rows());
    IntStream.range(0, tables)
        .mapToObj(this::table)
        .filter(name -> !existing.contains(new Row(List.of(name))))
        .forEach(name -> current.create(EventsTable.unpartitioned(name), FileFormat.ORC));
  }

  /** What asks about one empty table asks about another in each round, so that no cache helps. */
  public List<TimedQuery> queries() {
    return List.of(
        TimedQuery.fixed(Interaction.TABLES.title(), "SHOW TABLES")
            .readBy(InteractiveWorkload::tableNames),
        new TimedQuery("`DESCRIBE` one table", round -> "DESCRIBE " + table(round))
            .readBy(results -> Answer.read(results).only(0)),
        metadata(
            "`getTables` of the database",
            "TABLE_NAME",
            (metadata, round) -> metadata.getTables(null, database, "%", null)),
        metadata(
            "`getColumns` of one table",
            "COLUMN_NAME",
            (metadata, round) -> metadata.getColumns(null, database, table(round), "%")),
        new TimedQuery("`SELECT *` of an empty table", round -> "SELECT * FROM " + table(round)),
        new TimedQuery(Interaction.FILTER.title(), small::filter),
        new TimedQuery(Interaction.GROUP.title(), small::grouping));
  }

  /**
   * Only the names are compared, since servers describe types and kinds of table in their own
   * words.
   */
  private static TimedQuery metadata(String title, String names, MetadataCall call) {
    return TimedQuery.fixed(title, "")
        .through(
            (client, round) ->
                client.timeCall(
                    statement -> {
                      try (ResultSet results =
                          call.on(statement.getConnection().getMetaData(), round)) {
                        int column = results.findColumn(names) - 1;
                        return Answer.read(results).only(column);
                      }
                    }));
  }

  private String table(int round) {
    return "t" + round % tables;
  }
}
