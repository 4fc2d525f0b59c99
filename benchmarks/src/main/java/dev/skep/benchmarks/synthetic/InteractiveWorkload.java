package dev.skep.benchmarks.synthetic;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.skep.benchmarks.answer.Answer;
import dev.skep.benchmarks.client.JdbcClient;
import dev.skep.benchmarks.client.StatementFailure;
import dev.skep.benchmarks.data.DataCache;
import dev.skep.benchmarks.timing.TimedQuery;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The query of each {@link Interaction}, over a small table and a large one. */
public final class InteractiveWorkload {
  /** The workload's name at the usual size, for which alone there are targets. */
  public static final String NAME = "interactive";

  public static final int USUAL_ROWS = 1_000_000;
  private static final int CLIENTS = 16;

  /** Turns the result cache on. Hive needs the second key to cache reads of external tables. */
  private static final List<String> RESULT_CACHE =
      List.of(
          "SET hive.query.results.cache.enabled=true",
          "SET hive.query.results.cache.nontransactional.tables.enabled=true");

  private final EventsTable small = new EventsTable(1000);
  private final EventsTable large;
  private final Executor threads =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());

  public InteractiveWorkload(int largeRows) {
    large = new EventsTable(largeRows);
  }

  public void prepare(DataCache cache, List<JdbcClient> clients) {
    clients.forEach(client -> EventsTable.prepare(cache, client, List.of(small, large)));
  }

  public TimedQuery query(Interaction interaction) {
    String title = interaction.title();
    return switch (interaction) {
      case SESSION ->
          TimedQuery.fixed(title, "").through((client, round) -> client.timeNewSession());
      case CONSTANT -> new TimedQuery(title, round -> "SELECT " + round);
      case TABLES -> TimedQuery.fixed(title, "SHOW TABLES").readBy(InteractiveWorkload::tableNames);
      case FILTER -> new TimedQuery(title, small::filter);
      case GROUP -> new TimedQuery(title, small::grouping);
      case CLIENTS -> new TimedQuery(title, small::grouping).through(this::groupAtOnce);
      case FETCH -> large.fetch(title);
      case DASHBOARD -> new TimedQuery(title, round -> large.grouping(0), label -> RESULT_CACHE);
    };
  }

  /** Spark's answer has the database before the name, and a flag after it. */
  static Answer tableNames(ResultSet results) throws SQLException {
    Answer answer = Answer.read(results);
    return answer.only(Math.max(0, answer.labels().indexOf("tableName")));
  }

  /** The time until the last of the clients has its answer, and the rows of them all. */
  private JdbcClient.Timed groupAtOnce(JdbcClient client, int round) {
    List<JdbcClient> sessions = client.companions(CLIENTS);
    long start = System.nanoTime();
    List<CompletableFuture<Answer>> answers =
        IntStream.range(0, CLIENTS)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> sessions.get(i).query(small.grouping(round * CLIENTS + i)), threads))
            .toList();
    try {
      CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new)).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof StatementFailure failure ? failure : e;
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new JdbcClient.Timed(
        new Answer(
            answers.get(0).join().labels(),
            answers.stream().flatMap(answer -> answer.join().rows().stream()).toList()),
        time);
  }
}
