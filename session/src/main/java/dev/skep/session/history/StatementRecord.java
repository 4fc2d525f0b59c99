package dev.skep.session.history;

import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** All that is kept of one statement. */
public record StatementRecord(StatementSnapshot statement, StatementRecord.Details details) {
  /**
   * What only a statement's own page shows.
   *
   * @param log the newest lines
   * @param plan without outputs for a command, and until a query is compiled
   * @param partitionsRead by the number of a scan in the plan, once that is known
   */
  public record Details(
      List<StageProgress> stages,
      List<String> log,
      PlanGraph plan,
      Map<Long, Long> partitionsRead) {
    public static final Details NONE = new Details(List.of(), List.of(), PlanGraph.NONE, Map.of());
  }

  /** See {@link StatementSnapshot#cutOff}. */
  StatementRecord cutOff(Instant lastSeen) {
    return new StatementRecord(
        statement.cutOff(lastSeen),
        new Details(
            details.stages().stream().map(StageProgress::stopped).toList(),
            details.log(),
            details.plan(),
            details.partitionsRead()));
  }

  /**
   * Takes the outcome and the log of a later record, which may lack the whole text and the plan.
   */
  StatementRecord revisedBy(StatementRecord later) {
    StatementSnapshot end = later.statement;
    return new StatementRecord(
        statement.withOutcome(end.state(), end.times(), end.error()),
        new Details(
            details.stages(), later.details.log(), details.plan(), details.partitionsRead()));
  }
}
