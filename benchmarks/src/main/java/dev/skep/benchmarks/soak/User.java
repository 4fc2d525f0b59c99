package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.soak.Tally.Timing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A well-behaved user, with one session at a time. One thread acts for it. */
final class User implements AutoCloseable {
  private static final List<String> FORMATS = List.of("ORC", "PARQUET", "TEXTFILE");

  private final String name;
  private final Placement placement;
  private final InetSocketAddress server;
  private final Random random;
  private final Tally tally;
  private final BooleanSupplier runawayIsRunning;
  private final WrittenTable own;
  private final Writer writer;
  private JdbcClient session;

  User(
      String name,
      Placement placement,
      InetSocketAddress server,
      Tables tables,
      Random random,
      Tally tally,
      BooleanSupplier runawayIsRunning) {
    this.name = name;
    this.placement = placement;
    this.server = server;
    this.random = random;
    this.tally = tally;
    this.runawayIsRunning = runawayIsRunning;
    this.own = WrittenTable.plain("own_" + name, anyFormat());
    this.writer = new Writer(own, tables.written(), random, tally);
    this.session = newSession(server);
  }

  Placement placement() {
    return placement;
  }

  WrittenTable ownTable() {
    return own;
  }

  void perform(Activity activity) {
    switch (activity) {
      case SHORT_QUERY -> shortQuery();
      case LOOK_UP -> check(CheckedQuery.lookUp(random));
      case AGGREGATE -> check(CheckedQuery.aggregate(random));
      case JOIN -> check(CheckedQuery.join(random));
      case SHUFFLE_JOIN -> check(CheckedQuery.shuffleJoin(random));
      case WINDOW -> check(CheckedQuery.window(random));
      case LARGE_FETCH -> check(CheckedQuery.largeFetch(random));
      case METADATA -> browse();
      case APPEND_TO_SHARED -> writer.appendToShared(session);
      case APPEND_TO_OWN -> writer.appendToOwn(session);
      case OVERWRITE_OWN -> writer.overwriteOwn(session);
      case AUDIT_SHARED -> writer.auditShared(session);
      case CREATE_TABLE_AS -> createTableAs();
      case DDL -> alterPartitions();
      case FAILING_WRITE -> writer.fail(session);
      case CANCELLED_WRITE -> writer.cancel(session);
      case DROPPED_WRITE -> throughRelay(writer::drop);
      case DROPPED_FETCH -> throughRelay(this::dropFetch);
      case NEW_SESSION -> {
        session.close();
        session = newSession(server);
        check(CheckedQuery.of("SELECT current_user()", name));
      }
    }
  }

  private void shortQuery() {
    Timing timing =
        placement != Placement.SERVER
            ? Timing.SHORT_QUERY_IN_WORKER
            : runawayIsRunning.getAsBoolean()
                ? Timing.SHORT_QUERY_BESIDE_RUNAWAY
                : Timing.SHORT_QUERY;
    tally.time(timing, CheckedQuery.shortAggregate(random).run(session, tally));
  }

  private void browse() {
    List<Integer> sizes =
        session.send(
            statement -> {
              DatabaseMetaData catalog = statement.getConnection().getMetaData();
              return List.of(
                  size(catalog.getTables(null, "default", Tables.FACTS, null)),
                  size(catalog.getColumns(null, "default", Tables.FACTS, "%")),
                  size(statement.executeQuery("DESCRIBE " + Tables.KINDS)));
            });
    if (!sizes.equals(List.of(1, 3, 2))) {
      tally.fault(Fault.WRONG_ANSWER, session.label() + ": metadata calls gave " + sizes + " rows");
    }
  }

  private static int size(ResultSet results) throws SQLException {
    try (results) {
      return Answer.read(results).rows().size();
    }
  }

  /** A temporary table is left for the end of its session to remove. */
  private void createTableAs() {
    boolean temporary = random.nextBoolean();
    String table = (temporary ? "temporary_" : "copy_") + name;
    Condition condition = Condition.any(random);
    session.execute("DROP TABLE IF EXISTS " + table);
    session.execute(
        "CREATE %s TABLE %s STORED AS %s AS SELECT * FROM %s WHERE %s"
            .formatted(
                temporary ? "TEMPORARY" : "", table, anyFormat(), Tables.SMALL, condition.sql()));
    check(
        CheckedQuery.of(
            "SELECT count(name) FROM " + table, condition.ids(Tables.SMALL_ROWS).count()));
  }

  private void alterPartitions() {
    String table = "draft_" + name;
    String renamed = "renamed_" + name;
    int day = random.nextInt(1_000_000);
    Stream.of(
            "DROP TABLE IF EXISTS %1$s",
            "DROP TABLE IF EXISTS %2$s",
            "CREATE TABLE %1$s (a INT) PARTITIONED BY (day INT)",
            "ALTER TABLE %1$s ADD PARTITION (day = -1)",
            "INSERT INTO %1$s PARTITION (day = %3$d) VALUES (%3$d)",
            "ALTER TABLE %1$s ADD COLUMNS (b STRING) CASCADE",
            "ALTER TABLE %1$s DROP PARTITION (day = -1)",
            "ALTER TABLE %1$s RENAME TO %2$s")
        .forEach(sql -> session.execute(sql.formatted(table, renamed, day)));
    check(CheckedQuery.of("SELECT * FROM " + renamed, day + ",NULL," + day));
  }

  private void dropFetch(JdbcClient doomed, Relay relay) {
    String sql = CheckedQuery.largeFetch(random).sql();
    int rows = random.nextInt(Tables.FACT_ROWS / 2);
    try {
      doomed.send(
          statement -> {
            ResultSet results = statement.executeQuery(sql);
            while (results.getRow() < rows && results.next()) {
              results.getString(2);
            }
            relay.close();
            return rows;
          });
    } catch (StatementFailure e) {
      if (Failures.sqlState(e).isPresent()) {
        throw e;
      }
    }
  }

  private void throughRelay(BiConsumer<JdbcClient, Relay> work) {
    try (Relay relay = new Relay(server);
        JdbcClient doomed = newSession(relay.address())) {
      work.accept(doomed, relay);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void check(CheckedQuery query) {
    query.run(session, tally);
  }

  private JdbcClient newSession(InetSocketAddress address) {
    return new Login(name, placement, Route.any(random)).at(address);
  }

  private String anyFormat() {
    return FORMATS.get(random.nextInt(FORMATS.size()));
  }

  @Override
  public void close() {
    session.close();
  }
}
