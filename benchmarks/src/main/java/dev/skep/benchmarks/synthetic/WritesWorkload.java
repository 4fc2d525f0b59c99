package dev.skep.benchmarks.synthetic;

import static java.util.Objects.requireNonNull;

import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.client.BenchmarkException;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.BenchmarkDatabase;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TableShape.Field;
import dev.skep.benchmarks.timing.TimedQuery;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Copies of an ORC table into a new one, each of which is checked against its source. */
public final class WritesWorkload {
  /** The workload's name at the usual size, for which alone there is a target. */
  public static final String NAME = "writes";

  public static final int USUAL_ROWS = 10_000_000;
  private static final String TARGET = "written";
  private static final String DROP = "DROP TABLE IF EXISTS " + TARGET;

  /** A checksum of every value in each batch, from functions on which Hive and Spark agree. */
  private static final String CHECKSUMS =
      """
      SELECT batch, count(*), sum(crc32(concat_ws('|', cast(id AS STRING), cast(category AS STRING),
        cast(amount AS STRING), name, cast(cast(paid AS INT) AS STRING))))
      FROM %s GROUP BY batch ORDER BY batch""";

  private final EventsTable source;
  private final String rows;
  private final Map<JdbcClient, Answer> sourceChecksums = new LinkedHashMap<>();

  public WritesWorkload(int rows) {
    this.source = new EventsTable(rows);
    this.rows = "SELECT *, cast(id % 100 AS INT) AS batch FROM " + source.name();
  }

  public void prepare(DataCache cache, JdbcClient client) {
    client.configure("SET hive.exec.dynamic.partition.mode=nonstrict");
    source.expose(
        cache, BenchmarkDatabase.use(client, EventsTable.databaseName(cache, "synthetic_writes")));
    sourceChecksums.put(client, client.query(CHECKSUMS.formatted("(" + rows + ") source")));
  }

  public List<TimedQuery> queries() {
    TableShape partitioned = EventsTable.partitioned(TARGET, new Field("batch", "INT"));
    return List.of(
        write(
            "`CREATE TABLE AS`",
            List.of(DROP),
            "CREATE TABLE %s STORED AS ORC AS %s".formatted(TARGET, rows)),
        write(
            "`INSERT` into 100 dynamic partitions",
            List.of(DROP, "CREATE TABLE %s STORED AS ORC".formatted(partitioned.definition())),
            "INSERT INTO %s PARTITION (batch) %s".formatted(TARGET, rows)));
  }

  /** Only the write is timed. Its answer is the checksums of what it wrote. */
  private TimedQuery write(String title, List<String> setUp, String sql) {
    return new TimedQuery(title, round -> sql, label -> setUp)
        .through(
            (client, round) -> {
              Duration time =
                  client
                      .timeCall(
                          statement -> {
                            statement.execute(sql);
                            return Answer.NONE;
                          })
                      .time();
              Answer written = client.query(CHECKSUMS.formatted(TARGET));
              if (!written.rows().equals(requireNonNull(sourceChecksums.get(client)).rows())) {
                throw new BenchmarkException(
                    "%s has written other rows into the table %s than it selected, with: %s"
                        .formatted(client.label(), TARGET, sql));
              }
              client.execute(DROP);
              return new JdbcClient.Timed(written, time);
            });
  }
}
