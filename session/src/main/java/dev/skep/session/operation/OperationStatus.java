package dev.skep.session.operation;

import dev.skep.api.backend.StageProgress;
import dev.skep.api.error.SkepException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An operation at one moment.
 *
 * @param hasResult whether its client may fetch. A statement whose scan goes on has a result while
 *     it still runs, and can yet fail or be cancelled.
 * @param percent of its work that is done. It never falls, and is 100 only once it has finished.
 * @param error why it ended, unless it is still going or has finished
 */
public record OperationStatus(
    OperationState state,
    boolean hasResult,
    List<StageProgress> stages,
    int percent,
    OptionalLong modifiedRows,
    @Nullable SkepException error,
    Instant started,
    @Nullable Instant ended) {
  private static final int ALL = 100;

  static OperationStatus begun() {
    return new OperationStatus(
        OperationState.COMPILING,
        false,
        List.of(),
        0,
        OptionalLong.empty(),
        null,
        Instant.now(),
        null);
  }

  public boolean isDone() {
    return state.isDone();
  }

  /** Whether its client need wait no longer, because it can fetch or has an error. */
  public boolean isAnswered() {
    return hasResult || isDone();
  }

  /** Who or what stopped it, if it was cancelled or timed out. */
  public Optional<Stopper> stopper() {
    return error instanceof Stopper.Stopped stopped
        ? Optional.of(stopped.stopper())
        : Optional.empty();
  }

  OperationStatus advancedTo(OperationState next) {
    return next.compareTo(state) > 0
        ? new OperationStatus(next, hasResult, stages, percent, modifiedRows, error, started, ended)
        : this;
  }

  OperationStatus withStages(List<StageProgress> newStages) {
    return new OperationStatus(
        state, hasResult, List.copyOf(newStages), percent, modifiedRows, error, started, ended);
  }

  OperationStatus withPercent(int estimate) {
    int shown = Math.max(percent, Math.min(estimate, ALL - 1));
    return new OperationStatus(
        state, hasResult, stages, shown, modifiedRows, error, started, ended);
  }

  OperationStatus withResult() {
    return new OperationStatus(state, true, stages, percent, modifiedRows, error, started, ended);
  }

  OperationStatus finished(OptionalLong rows) {
    return new OperationStatus(
        OperationState.FINISHED, true, stoppedStages(), ALL, rows, null, started, Instant.now());
  }

  OperationStatus aborted(SkepException reason) {
    OperationState end =
        switch (reason.code()) {
          case CANCELLED -> OperationState.CANCELLED;
          case TIMED_OUT -> OperationState.TIMED_OUT;
          default -> OperationState.FAILED;
        };
    return new OperationStatus(
        end, hasResult, stoppedStages(), percent, modifiedRows, reason, started, Instant.now());
  }

  private List<StageProgress> stoppedStages() {
    return stages.stream().map(StageProgress::stopped).toList();
  }
}
