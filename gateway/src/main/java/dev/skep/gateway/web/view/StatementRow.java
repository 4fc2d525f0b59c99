package dev.skep.gateway.web.view;

import dev.skep.session.activity.StatementSnapshot;
import dev.skep.session.activity.Submission;
import dev.skep.session.operation.OperationState;
import dev.skep.session.operation.OperationStatus;
import java.time.Instant;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A statement in a list.
 *
 * @param beginning of the redacted text; null until the redactors have run
 * @param percent of the tasks so far that are complete; null while there are none
 */
public record StatementRow(
    String id,
    String sessionId,
    String tenant,
    String user,
    String database,
    @Nullable String beginning,
    OperationState state,
    boolean done,
    Instant started,
    long elapsedMillis,
    @Nullable Integer percent) {
  private static final int BEGINNING_LENGTH = 240;

  static StatementRow of(StatementSnapshot statement) {
    Submission submission = statement.submission();
    OperationStatus status = statement.status();
    return new StatementRow(
        statement.queryId(),
        submission.sessionId(),
        submission.tenant().name(),
        submission.user(),
        submission.database(),
        statement
            .text()
            .map(text -> StringUtils.abbreviate(text.strip(), BEGINNING_LENGTH))
            .orElse(null),
        status.state(),
        status.isDone(),
        status.started(),
        statement.elapsed().toMillis(),
        status.stages().isEmpty() ? null : status.percent());
  }
}
