package dev.skep.session.activity;

import dev.skep.api.backend.PlanGraph;
import dev.skep.api.security.Redaction;
import dev.skep.session.operation.Operation;
import dev.skep.session.operation.OperationStatus;
import dev.skep.session.operation.OperationTrace;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * One statement of the history. It reads from its operation until it is settled, and then holds
 * only bounded text.
 */
public final class TrackedStatement {
  private static final int LONGEST_TEXT = 20_000;
  private static final int LONGEST_LOG = 32_000;

  private final String queryId;
  private final Submission submission;
  private volatile Source source;

  private sealed interface Source {
    StatementSnapshot snapshot();

    StatementDetails details();
  }

  private record Settled(StatementSnapshot snapshot, StatementDetails details) implements Source {}

  private record Live(Operation operation, Submission submission) implements Source {
    @Override
    public StatementSnapshot snapshot() {
      // The status is read first, so that the redaction and the trace are at least as new as it.
      OperationStatus status = operation.status();
      Redaction redaction = operation.redaction();
      OperationTrace trace = operation.trace();
      return new StatementSnapshot(
          operation.queryId(),
          submission,
          trace.text().map(text -> StringUtils.abbreviate(text, LONGEST_TEXT)),
          redaction.hidesAnything(),
          status.redacted(redaction),
          trace.queued(),
          trace.running());
    }

    @Override
    public StatementDetails details() {
      Optional<PlanGraph> plan = operation.trace().plan();
      String log = operation.log().newest(LONGEST_LOG);
      Redaction redaction = operation.redaction();
      // The optimiser rewrites constants, so masking cannot find secrets in the plan's expressions.
      return new StatementDetails(
          redaction.applyTo(log).lines().toList(),
          redaction.hidesAnything() ? plan.map(PlanGraph::withoutExpressions) : plan,
          operation.trace().partitionsRead());
    }
  }

  TrackedStatement(Operation operation, Submission submission) {
    this.queryId = operation.queryId();
    this.submission = submission;
    this.source = new Live(operation, submission);
  }

  public String queryId() {
    return queryId;
  }

  public Submission submission() {
    return submission;
  }

  boolean isNamed(String idOrTag) {
    return queryId.equals(idOrTag) || (!idOrTag.isEmpty() && submission.tag().equals(idOrTag));
  }

  public StatementSnapshot snapshot() {
    return source.snapshot();
  }

  /** Returns the log and the plan. Building the plan's graph may take time on this thread. */
  public StatementDetails details() {
    return source.details();
  }

  /** Does nothing if the statement has ended, or has begun to commit. */
  public void cancel() {
    if (source instanceof Live live) {
      live.operation().cancel();
    }
  }

  /** Replaces the operation with a snapshot, so that its plan and rows can be collected. */
  void settle() {
    Source last = source;
    source = new Settled(last.snapshot(), last.details());
    condense(last);
  }

  /** Notes that the history has dropped the statement. */
  void forget() {
    condense(source);
  }

  private static void condense(Source last) {
    if (last instanceof Live live) {
      live.operation().trace().condense();
    }
  }
}
