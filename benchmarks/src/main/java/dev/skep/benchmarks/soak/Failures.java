package dev.skep.benchmarks.soak;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.skep.benchmarks.client.StatementFailure;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Optional;
import java.util.Set;

/** Tells what kind of failure a client has met. */
final class Failures {
  private static final Set<String> CANCELLED_OR_TIMED_OUT = Set.of("01000", "HYT00");

  private Failures() {}

  /** The SQLSTATE that the server gave; empty if its answer did not arrive. */
  static Optional<String> sqlState(StatementFailure failure) {
    // Hive's driver is in a class loader of its own, so its classes are known only by name.
    boolean unanswered =
        Throwables.getCausalChain(failure).stream()
            .anyMatch(cause -> cause.getClass().getName().contains(".thrift."));
    return !unanswered && failure.getCause() instanceof SQLException answer
        ? Optional.of(Strings.nullToEmpty(answer.getSQLState()))
        : Optional.empty();
  }

  static boolean wasCancelledOrTimedOut(StatementFailure failure) {
    return failure.getCause() instanceof SQLTimeoutException
        || sqlState(failure).filter(CANCELLED_OR_TIMED_OUT::contains).isPresent();
  }

  /** The server's whole message, of which the failure's own has only the start. */
  static String text(StatementFailure failure) {
    return String.valueOf(failure.getCause());
  }
}
