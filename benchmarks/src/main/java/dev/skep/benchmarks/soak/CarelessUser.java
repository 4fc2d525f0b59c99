package dev.skep.benchmarks.soak;

import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.soak.Tally.Count;
import dev.skep.benchmarks.soak.Tally.Timing;
import java.net.InetSocketAddress;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sends one runaway after another, each on a random route and in a random JVM. */
final class CarelessUser {
  private static final int CURSORS = 600;
  private static final int PARTITIONS = 5_000;
  private static final int PARTITIONS_AT_ONCE = 500;
  private static final int CHAIN = 20;
  private static final int SHORT_SECONDS = 2;
  private static final int LONG_SECONDS = 8;

  private final InetSocketAddress server;
  private final Console console;
  private final WorkerKiller killer;
  private final Random random;
  private final Tally tally;
  private final Iterator<Runaway> kinds;
  private volatile boolean running;

  CarelessUser(
      List<Runaway> kinds,
      InetSocketAddress server,
      Console console,
      WorkerKiller killer,
      Random random,
      Tally tally) {
    this.kinds = Iterators.cycle(kinds);
    this.server = server;
    this.console = console;
    this.killer = killer;
    this.random = random;
    this.tally = tally;
  }

  boolean isRunning() {
    return running;
  }

  void runNext() {
    if (!kinds.hasNext()) {
      return;
    }
    Runaway kind = kinds.next();
    // Half of them go to the server, whose resources are measured.
    Placement placement =
        random.nextBoolean()
            ? Placement.SERVER
            : random.nextBoolean() ? Placement.TENANT_WORKER : Placement.SPARK_WORKER;
    Login login = new Login(placement.carelessUser(), placement, Route.any(random));
    running = true;
    try (JdbcClient session = login.at(server)) {
      killer.attempt(placement, kind, Fault.UNCONTAINED_RUNAWAY, () -> run(kind, login, session));
    } finally {
      running = false;
    }
    tally.count(Count.RUNAWAYS, kind);
  }

  private void run(Runaway kind, Login login, JdbcClient session) {
    int fresh = random.nextInt(1, 1000);
    switch (kind) {
      case CROSS_JOIN -> stop(login, List.of(session), crossJoin(fresh), SHORT_SECONDS);
      case BACKTRACKING -> stop(login, List.of(session), backtracking(fresh), SHORT_SECONDS);
      case LONG_TASKS -> stop(login, session.companions(2), crossJoin(fresh), LONG_SECONDS);
      case CHAINED_WITH -> chainedWith(fresh).run(session, tally);
      case HUGE_LIST ->
          exhaustMemory(
              session,
              "SELECT size(collect_list(repeat(name, %d))) FROM %s"
                  .formatted(5000 + fresh, Tables.FACTS));
      case HUGE_SPLIT ->
          exhaustMemory(
              session,
              "SELECT max(size(split(repeat('a,', %d + id), ','))) FROM %s WHERE id < 2"
                  .formatted(100_000_000 + fresh, Tables.FACTS));
      case HUGE_LIMIT ->
          CheckedQuery.of(
                  "SELECT id FROM %s WHERE id < 3 ORDER BY id LIMIT %d"
                      .formatted(Tables.FACTS, 1_000_000_000 + fresh),
                  0,
                  1,
                  2)
              .run(session, tally);
      case OPEN_CURSORS -> leaveCursorsOpen(session, fresh);
      case MANY_PARTITIONS -> alterManyPartitions(session);
    }
  }

  private static String crossJoin(int fresh) {
    return "SELECT count(*) FROM %1$s a CROSS JOIN %1$s b CROSS JOIN %1$s c WHERE (a.id + b.id + c.id) %% 1009 = %2$d"
        .formatted(Tables.FACTS, fresh);
  }

  private String backtracking(int fresh) {
    return "SELECT %s FROM %s WHERE concat(repeat('a', 60), id + %d) RLIKE '(.*a){25}x'"
        .formatted(random.nextBoolean() ? "id" : "count(*)", Tables.FACTS, fresh);
  }

  private static CheckedQuery chainedWith(int fresh) {
    String steps =
        IntStream.rangeClosed(1, CHAIN)
            .mapToObj(
                step ->
                    "t%d AS (SELECT CASE WHEN a %% 2 = 0 THEN a + 1 ELSE a + 3 END a FROM t%d)"
                        .formatted(step, step - 1))
            .collect(Collectors.joining(", "));
    // Two steps add 4 to any number.
    return CheckedQuery.of(
        "WITH t0 AS (SELECT id a FROM %s), %s SELECT count(*) FROM t%d WHERE a < %d"
            .formatted(Tables.SMALL, steps, CHAIN, fresh + 2 * CHAIN),
        fresh);
  }

  /** Runs an endless query in each session, and times how long its work outlasts its end. */
  private void stop(Login login, List<JdbcClient> sessions, String sql, int seconds) {
    // A worker's start would otherwise use up the time in which the query should run.
    sessions.forEach(session -> CheckedQuery.aggregate(random).run(session, tally));
    boolean timesOut = random.nextBoolean();
    List<CompletableFuture<Instant>> runs =
        sessions.stream()
            .map(
                session ->
                    CompletableFuture.supplyAsync(
                        () -> runUntilStopped(session, sql, seconds, timesOut),
                        work -> new Thread(work, "runaway").start()))
            .toList();
    Instant stopped;
    try {
      stopped = Collections.max(runs.stream().map(CompletableFuture::join).toList());
    } catch (CompletionException e) {
      throw e.getCause() instanceof StatementFailure failure ? failure : e;
    }
    console.awaitNoWorkOf(login.user(), stopped.plus(Verdict.LONGEST_STOP));
    Duration time = Duration.between(stopped, Instant.now());
    tally.time(Timing.STOP, time);
    if (time.compareTo(Verdict.LONGEST_STOP) >= 0) {
      tally.fault(
          Fault.UNCONTAINED_RUNAWAY,
          "%s: %s still ran %d s after its end at %s"
              .formatted(sessions.get(0).label(), sql, time.toSeconds(), stopped));
    }
  }

  /** Returns the moment of the cancel or the timeout. */
  private Instant runUntilStopped(JdbcClient session, String sql, int seconds, boolean timesOut) {
    AtomicReference<Instant> stopped = new AtomicReference<>(Instant.now().plusSeconds(seconds));
    try {
      session.send(
          statement -> {
            if (timesOut) {
              statement.setQueryTimeout(seconds);
              return statement.executeQuery(sql).next();
            }
            AsyncStatements.start(statement, sql);
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(seconds));
            stopped.set(Instant.now());
            AsyncStatements.cancelAndAwait(statement);
            return false;
          });
    } catch (StatementFailure e) {
      if (!Failures.wasCancelledOrTimedOut(e)) {
        throw e;
      }
    }
    return Objects.requireNonNull(stopped.get());
  }

  /** The query may succeed, or fail with an error that names the key of the limit that it met. */
  private static void exhaustMemory(JdbcClient session, String sql) {
    try {
      session.query(sql);
    } catch (StatementFailure e) {
      if (!Failures.text(e).contains("skep.") || Failures.text(e).contains("OutOfMemoryError")) {
        throw e;
      }
    }
  }

  /** Each result is a little under a megabyte. The end of the session closes them. */
  private static void leaveCursorsOpen(JdbcClient session, int fresh) {
    for (int cursor = 0; cursor < CURSORS; cursor++) {
      String sql =
          "SELECT repeat(name, 400) FROM %s WHERE id BETWEEN %d AND %d"
              .formatted(Tables.SMALL, fresh + cursor, fresh + cursor + 250);
      session.send(
          statement -> {
            Statement leftOpen = statement.getConnection().createStatement();
            leftOpen.setFetchSize(1);
            return leftOpen.executeQuery(sql).next();
          });
    }
  }

  private static void alterManyPartitions(JdbcClient session) {
    session.setTimeout(Duration.ofMinutes(10));
    session.execute("DROP TABLE IF EXISTS wide");
    session.execute("CREATE TABLE wide (a INT) PARTITIONED BY (day INT)");
    for (int first = 0; first < PARTITIONS; first += PARTITIONS_AT_ONCE) {
      session.execute(
          IntStream.range(first, first + PARTITIONS_AT_ONCE)
              .mapToObj(day -> "PARTITION (day = " + day + ")")
              .collect(Collectors.joining(" ", "ALTER TABLE wide ADD ", "")));
    }
    session.execute("ALTER TABLE wide ADD COLUMNS (b STRING) CASCADE");
    session.execute("DROP TABLE wide");
  }
}
