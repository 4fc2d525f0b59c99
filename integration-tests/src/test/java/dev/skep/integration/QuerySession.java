package dev.skep.integration;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.error.SkepException;
import dev.skep.api.result.ColumnValues;
import dev.skep.api.type.Column;
import dev.skep.session.Session;
import dev.skep.session.operation.FetchFrom;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.Page;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** One session of the {@link QueryRunner}: SQL in, text out. A failed statement fails the test. */
public final class QuerySession implements AutoCloseable {
  private static final int PAGE_ROWS = 10_000;

  /**
   * All that a statement gave.
   *
   * @param rows each as its values joined by {@code " | "}, with {@code NULL} for null
   * @param log the lines of the operation log
   */
  public record Result(List<String> labels, List<String> rows, List<String> log) {}

  private final Session session;

  QuerySession(Session session) {
    this.session = session;
  }

  public void execute(String... statements) {
    for (String sql : statements) {
      result(sql);
    }
  }

  public List<String> rows(String sql) {
    return result(sql).rows();
  }

  /** The only row of a result. */
  public String value(String sql) {
    List<String> rows = rows(sql);
    assertThat(rows).as(sql).hasSize(1);
    return rows.get(0);
  }

  public List<String> labels(String sql) {
    return result(sql).labels();
  }

  public List<String> log(String sql) {
    return result(sql).log();
  }

  public Result result(String sql) {
    try {
      return attempt(sql);
    } catch (SkepException e) {
      throw new AssertionError(sql + "\n" + e.getMessage(), e);
    }
  }

  /** The error of a statement that must fail, whether in compiling, running or fetching. */
  public SkepException error(String sql) {
    try {
      attempt(sql);
    } catch (SkepException e) {
      return e;
    }
    throw new AssertionError("Expected an error from: " + sql);
  }

  /**
   * Runs a statement that may either succeed or fail.
   *
   * @throws SkepException with the code and message that a client would get
   */
  public Result attempt(String sql) {
    Operation operation = await(session.execute(sql, Map.of(), Duration.ZERO));
    try {
      List<String> rows = new ArrayList<>();
      Page page;
      do {
        page = await(operation.fetch(FetchFrom.CURRENT_POSITION, PAGE_ROWS));
        rows.addAll(rows(page));
      } while (page.rowCount() > 0);
      return new Result(
          await(operation.columns()).stream().map(Column::name).toList(),
          rows,
          rows(operation.log().fetch(FetchFrom.START, Integer.MAX_VALUE)));
    } finally {
      session.close(operation);
    }
  }

  /** Starts a statement, and returns once it is compiled. */
  public Operation start(String sql) {
    return await(session.execute(sql, Map.of(), Duration.ZERO));
  }

  /** What metadata calls such as GetColumns read. */
  public CatalogBrowser catalog() {
    return session.browse();
  }

  @Override
  public void close() {
    session.close();
    await(session.whenClosed());
  }

  /** Unlike {@code join}, it gives way when JUnit interrupts a test that has timed out. */
  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof SkepException failure) {
        throw failure;
      }
      throw new AssertionError(e.getCause());
    } catch (InterruptedException e) {
      throw new AssertionError("Interrupted while waiting for the query runner", e);
    }
  }

  private static List<String> rows(Page page) {
    return IntStream.range(0, page.rowCount())
        .mapToObj(
            row -> page.columns().stream().map(column -> text(column, row)).collect(joining(" | ")))
        .toList();
  }

  private static String text(ColumnValues column, int row) {
    if (column.isNull(row)) {
      return "NULL";
    }
    return switch (column.encoding()) {
      case BOOLEAN -> String.valueOf(column.getBoolean(row));
      case BYTE, SHORT, INT, LONG -> String.valueOf(column.getLong(row));
      case DOUBLE -> String.valueOf(column.getDouble(row));
      case TEXT, BINARY -> column.getText(row);
    };
  }
}
