package dev.skep.benchmarks.soak;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.soak.WriteLedger.Mode;
import dev.skep.benchmarks.soak.WrittenTable.Sending;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** One user's writes, both those that go well and those that are cut short. */
final class Writer {
  private static final int MOST_ROWS = 200;

  private final WrittenTable own;
  private final List<WrittenTable> shared;
  private final Random random;
  private final Tally tally;

  /** How long the last write took, so that an interruption can fall anywhere within the next. */
  private Duration usualTime = Duration.ofMillis(200);

  Writer(WrittenTable own, List<WrittenTable> shared, Random random, Tally tally) {
    this.own = own;
    this.shared = shared;
    this.random = random;
    this.tally = tally;
  }

  void appendToShared(JdbcClient session) {
    Stopwatch watch = Stopwatch.createStarted();
    anyShared().write(session, anyRows(), Mode.APPEND, Statement::execute);
    usualTime = Comparators.min(watch.elapsed(), Duration.ofSeconds(2));
  }

  void appendToOwn(JdbcClient session) {
    own.write(session, anyRows(), Mode.APPEND, Statement::execute);
    own.audit(session, tally);
  }

  void overwriteOwn(JdbcClient session) {
    own.write(session, anyRows(), Mode.OVERWRITE, Statement::execute);
    own.audit(session, tally);
  }

  void auditShared(JdbcClient session) {
    anyShared().audit(session, tally);
  }

  /** A write that fails at its last row. */
  void fail(JdbcClient session) {
    int rows = anyRows();
    String assertion = " AND assert_true(id <> %d) IS NULL".formatted(rows - 1);
    writeAnywhere(
        session,
        rows,
        (statement, sql) -> statement.execute(sql + assertion),
        failure -> Failures.text(failure).contains("ASSERT_TRUE"));
  }

  void cancel(JdbcClient session) {
    Duration delay = anyMoment();
    writeAnywhere(
        session,
        anyRows(),
        (statement, sql) -> {
          AsyncStatements.start(statement, sql);
          Uninterruptibles.sleepUninterruptibly(delay);
          AsyncStatements.cancelAndAwait(statement);
        },
        Failures::wasCancelledOrTimedOut);
  }

  /** Breaks the relay that carries the session, at some moment of a write. */
  void drop(JdbcClient session, Relay relay) {
    Executor later = CompletableFuture.delayedExecutor(anyMoment().toNanos(), TimeUnit.NANOSECONDS);
    writeAnywhere(
        session,
        anyRows(),
        (statement, sql) -> {
          later.execute(relay::close);
          statement.execute(sql);
        },
        failure -> Failures.sqlState(failure).isEmpty());
  }

  private void writeAnywhere(
      JdbcClient session, int rows, Sending sending, Predicate<StatementFailure> expected) {
    try {
      if (random.nextInt(3) == 0) {
        own.write(session, rows, Mode.OVERWRITE, sending);
      } else {
        anyShared().write(session, rows, Mode.APPEND, sending);
      }
    } catch (StatementFailure e) {
      if (!expected.test(e)) {
        throw e;
      }
    }
  }

  private WrittenTable anyShared() {
    return shared.get(random.nextInt(shared.size()));
  }

  private int anyRows() {
    return random.nextInt(1, MOST_ROWS);
  }

  private Duration anyMoment() {
    return usualTime.multipliedBy(random.nextInt(100)).dividedBy(100);
  }
}
