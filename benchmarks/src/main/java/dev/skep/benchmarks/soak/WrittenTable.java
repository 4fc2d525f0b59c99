package dev.skep.benchmarks.soak;

import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.soak.WriteLedger.Found;
import dev.skep.benchmarks.soak.WriteLedger.Mode;
import dev.skep.benchmarks.soak.WriteLedger.Outcome;
import dev.skep.benchmarks.soak.WriteLedger.Write;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** A table whose writes are recorded in a ledger, against which it can be audited. */
final class WrittenTable {
  private static final int PARTITIONS = 20;
  private static final int PARTITIONS_OF_A_WRITE = 3;

  /** The server does not know whether the write took effect. */
  private static final String OUTCOME_UNKNOWN = "40003";

  /** Sends a write, and returns if the server has acknowledged it. */
  @FunctionalInterface
  interface Sending {
    void send(Statement statement, String sql) throws SQLException;
  }

  private final String name;
  private final String format;
  private final boolean partitioned;
  private final WriteLedger ledger = new WriteLedger();

  private WrittenTable(String name, String format, boolean partitioned) {
    this.name = name;
    this.format = format;
    this.partitioned = partitioned;
  }

  static WrittenTable plain(String name, String format) {
    return new WrittenTable(name, format, false);
  }

  static WrittenTable partitioned(String name, String format) {
    return new WrittenTable(name, format, true);
  }

  String definition() {
    return "CREATE TABLE %s (write_id BIGINT, position INT, name STRING) %s STORED AS %s"
        .formatted(name, partitioned ? "PARTITIONED BY (part INT)" : "", format);
  }

  /** Writes, and records what the client was told. A failure is thrown on. */
  void write(JdbcClient client, int rows, Mode mode, Sending sending) {
    Write write = ledger.begin(rows, mode);
    try {
      client.send(
          statement -> {
            sending.send(statement, insert(write));
            ledger.settle(write, Outcome.ACKNOWLEDGED);
            return write;
          });
    } catch (StatementFailure e) {
      if (Failures.sqlState(e).filter(state -> !state.equals(OUTCOME_UNKNOWN)).isPresent()) {
        ledger.settle(write, Outcome.REFUSED);
      }
      throw e;
    }
  }

  /** The statement ends in its WHERE clause, to which a sender may add. */
  private String insert(Write write) {
    return "INSERT %s TABLE %s %s SELECT %d, id, name %s FROM %s WHERE id < %d"
        .formatted(
            write.mode() == Mode.APPEND ? "INTO" : "OVERWRITE",
            name,
            partitioned ? "PARTITION (part)" : "",
            write.id(),
            partitioned
                ? ", (%d + id %% %d) %% %d".formatted(write.id(), PARTITIONS_OF_A_WRITE, PARTITIONS)
                : "",
            Tables.SMALL,
            write.rows());
  }

  void audit(JdbcClient client, Tally tally) {
    ledger
        .audit(() -> client.send(this::read))
        .forEach(text -> tally.fault(Fault.BROKEN_WRITE, "In " + name + ", " + text));
  }

  private Map<Long, Found> read(Statement statement) throws SQLException {
    Map<Long, Found> found = new HashMap<>();
    try (ResultSet rows =
        statement.executeQuery(
            "SELECT write_id, count(*), count(DISTINCT position) FROM %s GROUP BY write_id"
                .formatted(name))) {
      while (rows.next()) {
        found.put(rows.getLong(1), new Found(rows.getLong(2), rows.getLong(3)));
      }
    }
    return found;
  }

  Collection<Outcome> outcomes() {
    return ledger.outcomes().values();
  }
}
