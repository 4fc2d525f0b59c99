package dev.skep.gateway.web.view;

import static java.util.Objects.requireNonNullElse;

import dev.skep.api.backend.Usage;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.OperationState;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A statement in a list.
 *
 * @param beginning of the redacted text; null until the redactors have run
 * @param stopping whether it is done for its client, but some of its work has not stopped
 * @param percent of its work that is done; null while it has no stages
 * @param cancelledBy who or what stopped it; null unless it was cancelled or timed out
 */
public record StatementRow(
    String id,
    String sessionId,
    String tenant,
    String user,
    String database,
    @Nullable String beginning,
    List<String> tables,
    OperationState state,
    boolean done,
    boolean stopping,
    @Nullable String cancelledBy,
    Instant started,
    long elapsedMillis,
    @Nullable Integer percent,
    @Nullable String placement,
    @Nullable String engine,
    @Nullable String mode,
    long rowsRead,
    long bytesRead,
    long rowsReturned,
    long rowsWritten,
    long cpuMillis,
    long peakMemoryBytes) {
  static StatementRow of(StatementSnapshot statement) {
    Usage usage = statement.usage();
    return new StatementRow(
        statement.id(),
        statement.sessionId(),
        statement.account().tenant(),
        statement.account().user(),
        statement.database(),
        statement.abridged().text(),
        statement.tables(),
        statement.state(),
        statement.state().isDone(),
        statement.stopping(),
        statement.cancelledBy(),
        statement.times().started(),
        statement.times().elapsed().toMillis(),
        statement.percent(),
        statement.route().placement(),
        statement.route().engine(),
        statement.route().mode(),
        usage.rowsRead(),
        usage.bytesRead(),
        usage.rowsReturned(),
        requireNonNullElse(statement.modifiedRows(), 0L),
        TimeUnit.NANOSECONDS.toMillis(usage.cpuNanos()),
        usage.peakMemoryBytes());
  }

  static List<StatementRow> of(List<StatementSnapshot> statements) {
    return statements.stream().map(StatementRow::of).toList();
  }
}
