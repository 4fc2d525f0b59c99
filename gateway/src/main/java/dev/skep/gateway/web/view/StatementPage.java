package dev.skep.gateway.web.view;

import dev.skep.api.backend.StageProgress;
import dev.skep.session.Session;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.StatementSnapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of one statement.
 *
 * @param text as the redactors left it; null until they have run
 * @param redacted whether anything was taken out of it; the plan then has no expressions
 * @param plan empty for a command, and until a query is compiled
 */
public record StatementPage(
    StatementRow statement,
    @Nullable String text,
    boolean redacted,
    boolean sessionIsOpen,
    boolean sessionIsClosing,
    StatementPage.Timings timings,
    @Nullable Long modifiedRows,
    StatementSnapshot.@Nullable Failure error,
    List<StageProgress> stages,
    List<PlanOperator> plan,
    List<String> log) {
  /** A phase that has not begun took no time. */
  public record Timings(long compileMillis, long queueMillis, long runMillis) {}

  static StatementPage of(StatementRecord record, Optional<Session> session) {
    StatementSnapshot statement = record.statement();
    StatementSnapshot.Times times = statement.times();
    StatementRecord.Details details = record.details();
    boolean closing = session.flatMap(Session::closedBy).isPresent();
    return new StatementPage(
        StatementRow.of(statement),
        statement.text(),
        statement.redacted(),
        session.isPresent() && !closing,
        closing,
        new Timings(
            times.compileTime().toMillis(),
            times.queueTime().toMillis(),
            times.runTime().toMillis()),
        statement.modifiedRows(),
        statement.error(),
        details.stages(),
        PlanOperator.listOf(details.plan(), details.partitionsRead()),
        details.log());
  }
}
