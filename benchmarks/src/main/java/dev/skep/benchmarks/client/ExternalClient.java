package dev.skep.benchmarks.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.benchmarks.answer.Answer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * A program that times a query through a driver that is not Java's. It is given a host, a port, a
 * user and some statements, of which it times the last. It prints the nanoseconds that this took,
 * and the number of rows and the hash that {@link Answer#digest} would give.
 */
public final class ExternalClient {
  private final List<String> command;

  public ExternalClient(List<String> program, ServerUnderTest server) {
    URI address = server.address();
    command = new ArrayList<>(program);
    command.addAll(
        List.of(
            address.getHost(),
            Integer.toString(address.getPort()),
            System.getProperty("user.name")));
  }

  /** Runs the program once, with the settings, the database and the time limit of a session. */
  public JdbcClient.Timed time(String sql, JdbcClient session) {
    List<String> arguments = new ArrayList<>(command);
    arguments.addAll(session.sessionStatements());
    arguments.add(sql);
    try {
      String[] figures = run(arguments, session.timeout()).strip().split(" ", -1);
      return new JdbcClient.Timed(
          Answer.ofDigest(Long.parseLong(figures[1]), Long.parseLong(figures[2])),
          Duration.ofNanos(Long.parseLong(figures[0])));
    } catch (IOException e) {
      throw new StatementFailure(session.label(), String.valueOf(e.getMessage()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BenchmarkException("Interrupted while waiting for " + session.label(), e);
    }
  }

  private static String run(List<String> arguments, Duration limit)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(arguments).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try {
      if (!process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new IOException("no answer within " + limit.toSeconds() + " s");
      }
      if (process.exitValue() != 0) {
        throw new IOException("the program ended with status " + process.exitValue());
      }
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    } finally {
      process.destroyForcibly();
    }
  }
}
