package dev.skep.session.activity;

import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.Tenant;
import dev.skep.api.error.SkepException;
import dev.skep.api.security.Administrators;
import dev.skep.api.security.Redaction;
import dev.skep.api.state.SessionState;
import dev.skep.session.history.Account;
import dev.skep.session.history.StatementRecord;
import dev.skep.session.history.StatementSnapshot;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.OperationStatus;
import dev.skep.session.operation.OperationTrace;
import dev.skep.session.operation.Stopper;
import org.apache.commons.lang3.StringUtils;

/**
 * A statement that is not in the history's files yet. It reads from its operation until it is
 * settled, and then holds only bounded text.
 */
final class TrackedStatement {
  private static final int LONGEST_TEXT = 20_000;
  private static final int LONGEST_LOG = 32_000;
  private static final int MOST_TABLES = 500;

  private final String queryId;
  private final Account account;
  private volatile Source source;

  private sealed interface Source {
    StatementSnapshot snapshot();

    StatementRecord record();
  }

  private record Settled(StatementRecord record) implements Source {
    @Override
    public StatementSnapshot snapshot() {
      return record.statement();
    }
  }

  private record Live(Operation operation, Account account, SessionState session)
      implements Source {
    @Override
    public StatementSnapshot snapshot() {
      return snapshot(operation.status());
    }

    /** The status is read first, so that the redaction and the trace are at least as new as it. */
    private StatementSnapshot snapshot(OperationStatus status) {
      Redaction redaction = operation.redaction();
      OperationTrace trace = operation.trace();
      SkepException error = status.error();
      return new StatementSnapshot(
          operation.queryId(),
          account,
          session.id(),
          session.database(),
          trace.text().map(text -> StringUtils.abbreviate(text, LONGEST_TEXT)).orElse(null),
          redaction.hidesAnything(),
          trace.tables().stream().limit(MOST_TABLES).map(redaction::maskQuoted).toList(),
          status.state(),
          status.isDone() && operation.isStopping(),
          status.stages().isEmpty() ? null : status.percent(),
          new StatementSnapshot.Times(
              status.started(),
              trace.queued().orElse(null),
              trace.running().orElse(null),
              status.ended()),
          error == null
              ? null
              : StatementSnapshot.Failure.of(
                  error.code(),
                  StringUtils.abbreviate(masked(error.getMessage(), redaction), LONGEST_TEXT)),
          status.stopper().map(Stopper::name).orElse(null),
          new StatementSnapshot.Route(
              trace.placement().map(placement -> placement.jvm().words()).orElse(null),
              trace.engine().orElse(null),
              trace.mode().orElse(null)),
          trace.usage(),
          status.modifiedRows().isPresent() ? status.modifiedRows().getAsLong() : null);
    }

    /** Errors and log lines were searched for secrets of their own when they were made. */
    private static String masked(String text, Redaction redaction) {
      return redaction.hidesAnything() ? redaction.applyTo(text) : text;
    }

    @Override
    public StatementRecord record() {
      OperationStatus status = operation.status();
      PlanGraph plan = operation.trace().plan();
      String log = operation.log().newest(LONGEST_LOG);
      Redaction redaction = operation.redaction();
      // The optimiser rewrites constants, so masking cannot find secrets in the plan's expressions.
      return new StatementRecord(
          snapshot(status),
          new StatementRecord.Details(
              status.stages(),
              masked(log, redaction).lines().toList(),
              redaction.hidesAnything() ? plan.withoutExpressions(redaction::maskQuoted) : plan,
              operation.trace().partitionsRead()));
    }
  }

  TrackedStatement(Operation operation, Tenant tenant, SessionState session) {
    this.queryId = operation.queryId();
    this.account = new Account(tenant.name(), session.user());
    this.source = new Live(operation, account, session);
  }

  String queryId() {
    return queryId;
  }

  Account account() {
    return account;
  }

  /** Whether it has not ended, and has this query id or tag. */
  boolean runsAs(String idOrTag) {
    return source instanceof Live live
        && !live.operation().status().isDone()
        && (queryId.equals(idOrTag)
            || (!idOrTag.isEmpty()
                && live.session().settings().get(HistorySettings.TAG).equals(idOrTag)));
  }

  /** Whether the user administers its tenant. */
  boolean isOverseenBy(String user) {
    return source instanceof Live live && Administrators.include(user, live.session().settings());
  }

  StatementSnapshot snapshot() {
    return source.snapshot();
  }

  /** Building the plan's graph may take time on this thread. */
  StatementRecord record() {
    return source.record();
  }

  /** Does nothing if the statement has ended, or has begun to commit. */
  void cancel(Stopper stopper) {
    if (source instanceof Live live) {
      live.operation().cancel(stopper);
    }
  }

  /** Replaces the operation with a record, so that its plan and rows can be collected. */
  StatementRecord settle() {
    Source last = source;
    StatementRecord record = last.record();
    source = new Settled(record);
    condense(last);
    return record;
  }

  /** Notes that the history will not keep the statement. */
  void forget() {
    condense(source);
  }

  private static void condense(Source last) {
    if (last instanceof Live live) {
      live.operation().trace().condense();
    }
  }
}
