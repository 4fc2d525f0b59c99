package dev.skep.benchmarks.client;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.skep.benchmarks.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A session with one server, for one thread. The time limit is kept here, not by the server, so it
 * also holds for a server that hangs. A session that timed out or died is replaced by a new one
 * with the same settings and database.
 */
public final class JdbcClient implements AutoCloseable {
  private static final Duration CLEANUP_LIMIT = Duration.ofSeconds(30);

  /** An answer, and the time from sending the query to reading its last row. */
  public record Timed(Answer answer, Duration time) {}

  private final String label;
  private final Callable<Connection> connector;
  private final SqlDialect dialect;
  private final List<String> sessionStatements = new ArrayList<>();
  private final List<JdbcClient> companions = new ArrayList<>();
  private final ExecutorService calls =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());
  private Duration timeout;
  private @Nullable Connection connection;
  private volatile @Nullable Statement running;

  /** A session with a server that takes HiveQL. It connects on first use. */
  public JdbcClient(String label, Callable<Connection> connector, Duration timeout) {
    this(label, connector, SqlDialect.HIVEQL, timeout);
  }

  /** Queries are translated into the dialect, off the clock. Other statements go as they are. */
  public JdbcClient(
      String label, Callable<Connection> connector, SqlDialect dialect, Duration timeout) {
    this.dialect = dialect;
    this.label = label;
    this.connector = connector;
    this.timeout = timeout;
  }

  public String label() {
    return label;
  }

  public boolean takesHiveQl() {
    return dialect == SqlDialect.HIVEQL;
  }

  public void setTimeout(Duration timeout) {
    this.timeout = timeout;
  }

  Duration timeout() {
    return timeout;
  }

  List<String> sessionStatements() {
    return List.copyOf(sessionStatements);
  }

  /** Runs a SET or USE now, and again in each later session. */
  public void configure(String sql) {
    execute(sql);
    sessionStatements.add(sql);
  }

  /** Turns off the ways in which a server can answer without reading. */
  public void answerFromFiles() {
    configure("SET hive.query.results.cache.enabled=false");
    configure("SET hive.compute.query.using.stats=false");
  }

  /**
   * More sessions like this one as it is now. Later calls return the same ones, and all close with
   * it.
   */
  public List<JdbcClient> companions(int count) {
    while (companions.size() < count) {
      JdbcClient companion = new JdbcClient(label, connector, dialect, timeout);
      companions.add(companion);
      sessionStatements.forEach(companion::configure);
    }
    return List.copyOf(companions.subList(0, count));
  }

  public void execute(String sql) {
    send(statement -> statement.execute(sql));
  }

  public Answer query(String sql) {
    return time(sql).answer();
  }

  public Timed time(String sql) {
    return time(sql, Answer::read);
  }

  public Timed time(String sql, Answer.Reading reading) {
    String translated = dialect.translate(sql);
    return timeCall(statement -> reading.of(statement.executeQuery(translated)));
  }

  /** Times any call on a new statement, such as a write or a request for metadata. */
  public Timed timeCall(StatementCall<Answer> call) {
    return send(
        statement -> {
          long start = System.nanoTime();
          Answer answer = call.on(statement);
          return new Timed(answer, Duration.ofNanos(System.nanoTime() - start));
        });
  }

  /** Opens and closes a session of its own. The answer is empty. */
  public Timed timeNewSession() {
    return call(
        () -> {
          long start = System.nanoTime();
          connector.call().close();
          return new Timed(Answer.NONE, Duration.ofNanos(System.nanoTime() - start));
        });
  }

  /** Makes a call on a new statement, within the time limit. */
  public <T> T send(StatementCall<T> call) {
    if (connection == null) {
      connection = call(this::connect);
    }
    Connection current = connection;
    return call(
        () -> {
          try (Statement statement = current.createStatement()) {
            running = statement;
            return call.on(statement);
          }
        });
  }

  private <T> T call(Callable<T> work) {
    try {
      return within(timeout, work);
    } catch (TimeoutException e) {
      disconnect();
      throw new StatementFailure(label, "no answer within " + timeout.toSeconds() + " s", e);
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      Connection current = connection;
      if (current != null && !attempt(() -> current.isValid(0))) {
        disconnect();
      }
      throw new StatementFailure(
          label, requireNonNullElse(cause.getMessage(), cause.toString()), cause);
    }
  }

  private Connection connect() throws Exception {
    Connection fresh = connector.call();
    try (Statement statement = fresh.createStatement()) {
      for (String sql : sessionStatements) {
        statement.execute(sql);
      }
      return fresh;
    } catch (SQLException e) {
      fresh.close();
      throw e;
    }
  }

  /** Waits for the cancel, so that an abandoned query does not slow the next one. */
  private void disconnect() {
    Connection abandoned = connection;
    Statement last = running;
    connection = null;
    running = null;
    if (abandoned != null) {
      attempt(
          () -> {
            try (abandoned) {
              if (last != null && !last.isClosed()) {
                last.cancel();
              }
              return true;
            }
          });
    }
  }

  /** Makes a call on a connection that may be dead; a failure counts as false. */
  private boolean attempt(Callable<Boolean> call) {
    try {
      return within(CLEANUP_LIMIT, call);
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }

  private <T> T within(Duration limit, Callable<T> call)
      throws ExecutionException, TimeoutException {
    try {
      return calls.submit(call).get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BenchmarkException("Interrupted while waiting for " + label, e);
    }
  }

  @Override
  public void close() {
    companions.forEach(JdbcClient::close);
    disconnect();
    calls.shutdownNow();
  }

  /** Work on one JDBC statement. */
  @FunctionalInterface
  public interface StatementCall<T> {
    T on(Statement statement) throws SQLException;
  }
}
