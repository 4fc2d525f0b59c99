package dev.skep.benchmarks.synthetic;

import static java.util.stream.Collectors.joining;

import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.data.BenchmarkDatabase;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.data.FileFormat;
import dev.skep.benchmarks.data.TableShape;
import dev.skep.benchmarks.data.TableShape.Field;
import dev.skep.benchmarks.data.TextData;
import dev.skep.benchmarks.data.TextWriter;
import dev.skep.benchmarks.timing.TimedQuery;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * An external ORC table of five columns. The first server to need it writes the files that all
 * read.
 */
public final class EventsTable {
  private static final List<Field> FIELDS =
      List.of(
          new Field("id", "BIGINT"),
          new Field("category", "INT"),
          new Field("amount", "DOUBLE"),
          new Field("name", "STRING"),
          new Field("paid", "BOOLEAN"));

  private final TableShape shape;
  private final int rows;

  public EventsTable(int rows) {
    this.shape = unpartitioned("events_" + rows);
    this.rows = rows;
  }

  /** Leaves the client in a database that holds these tables and no others. */
  public static void prepare(DataCache cache, JdbcClient client, List<EventsTable> tables) {
    String name =
        tables.stream()
            .map(table -> Integer.toString(table.rows))
            .collect(joining("_", "synthetic_", ""));
    BenchmarkDatabase database = BenchmarkDatabase.use(client, databaseName(cache, name));
    tables.forEach(table -> table.expose(cache, database));
  }

  /** Completes the name of a database that is to hold such tables. */
  static String databaseName(DataCache cache, String name) {
    return BenchmarkDatabase.nameAt(name, files(cache).toString());
  }

  void expose(DataCache cache, BenchmarkDatabase database) {
    TextData text = TextData.in(cache.folder("synthetic/" + name(), this::generate));
    if (!database.holds(shape, text.rows())) {
      database.declare(shape, FileFormat.ORC, "file://" + files(cache).resolve(name()));
      if (!database.holds(shape, text.rows())) {
        database.fill(shape, text);
        database.requireRows(shape, text.rows());
      }
    }
  }

  private static Path files(DataCache cache) {
    return cache.folder("synthetic/orc", empty -> {});
  }

  /** A table with the same columns, and one more by which it is partitioned. */
  static TableShape partitioned(String name, Field key) {
    return new TableShape(
        name, Stream.concat(FIELDS.stream(), Stream.of(key)).toList(), Optional.of(key.name()));
  }

  /** A table with the same columns. */
  static TableShape unpartitioned(String name) {
    return new TableShape(name, FIELDS, Optional.empty());
  }

  public String name() {
    return shape.name();
  }

  /** A condition with a new literal in each round, which drops one row at most. */
  public static String nearlyAll(int round) {
    return "id <> " + round;
  }

  String filter(int round) {
    return "SELECT * FROM %s WHERE amount > 500 AND %s LIMIT 10"
        .formatted(name(), nearlyAll(round));
  }

  public String grouping(int round) {
    return "SELECT category, count(*), sum(amount) FROM %s WHERE %s GROUP BY category"
        .formatted(name(), nearlyAll(round));
  }

  /** Reads every value, and keeps only a digest. */
  public TimedQuery fetch(String title) {
    return new TimedQuery(
            title, round -> "SELECT * FROM %s WHERE %s".formatted(name(), nearlyAll(round)))
        .readBy(Answer::digest);
  }

  private void generate(Path folder) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    try (TextWriter writer = new TextWriter(folder)) {
      for (int id = 0; id < rows; id++) {
        writer.write(
            List.of(
                id,
                random.nextInt(10),
                random.nextInt(100_000) / 100.0,
                "customer " + random.nextInt(10_000),
                random.nextBoolean()));
      }
    }
  }
}
