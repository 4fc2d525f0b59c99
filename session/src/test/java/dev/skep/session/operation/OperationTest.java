package dev.skep.session.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OperationTest {
  private final Operation operation =
      new Operation(
          Runnable::run,
          Long.MAX_VALUE,
          new OpenResults(Settings.DEFAULTS),
          (caller, idOrTag) -> false);

  @Test
  void aPollWakesWhenTheOperationEnds() {
    CompletableFuture<OperationStatus> poll =
        operation.poll(OperationStatus::isDone, Duration.ofDays(1));
    operation.beginRunning();
    assertThat(poll).isNotDone();
    operation.answer(List.of(), null);
    assertThat(poll)
        .isCompletedWithValueMatching(status -> status.state() == OperationState.FINISHED);
  }

  @Test
  void aStatementThatHasBegunToCommitFinishes() {
    operation.cancellation().enterCommit();
    operation.cancel();
    assertThat(operation.status().isDone()).isFalse();
    operation.answer(List.of(), null);
    assertThat(operation.status().state()).isEqualTo(OperationState.FINISHED);
  }

  @Test
  void aFailedCommitIsAFailureThoughACancelCameTooLate() {
    operation.cancellation().enterCommit();
    operation.cancel();
    operation.fail(new SkepException(ErrorCode.COMMIT_UNFINISHED, "disk full"));
    assertThat(operation.status().error()).hasMessageContaining("disk full");
  }

  @Test
  void aTimeoutKeepsItsNameWhenTheWorkFailsFirst() {
    operation
        .cancellation()
        .onCancel(() -> operation.fail(new IllegalStateException("job killed")));
    operation.stop(new SkepException(ErrorCode.TIMED_OUT, "too slow"));
    assertThat(operation.status().state()).isEqualTo(OperationState.TIMED_OUT);
  }

  @Test
  void nothingIsFreedWhileTheWorkGoesOn() {
    AtomicInteger freed = new AtomicInteger();
    operation.cancellation().enterCommit();
    operation.close();
    assertThat(operation.whenReleased()).isNotDone();
    operation.finish(StatementResult.none(), freed::incrementAndGet);
    operation.close();
    assertThat(operation.whenReleased()).isDone();
    assertThat(freed).hasValue(1);
  }

  private CompletableFuture<Void> beginScan() {
    CompletableFuture<Void> scan = new CompletableFuture<>();
    operation.beginRunning();
    operation.finish(StatementResult.none().whileScanning(scan), () -> {});
    return scan;
  }

  @Test
  void aStatementRunsUntilItsScanEnds() {
    CompletableFuture<Void> scan = beginScan();
    assertThat(operation.whenFinished()).isCompleted();
    assertThat(operation.status().state()).isEqualTo(OperationState.RUNNING);
    scan.complete(null);
    operation.cancel();
    assertThat(operation.status().state()).isEqualTo(OperationState.FINISHED);
  }

  @Test
  void aScanThatItsClientClosesHasFinishedAndIsStopped() {
    CompletableFuture<Void> scan = beginScan();
    operation.close();
    assertThat(operation.cancellation().isCancelled()).isTrue();
    assertThat(operation.isStopping()).isTrue();
    scan.completeExceptionally(new SkepException(ErrorCode.CANCELLED, "Query was cancelled"));
    assertThat(operation.status().state()).isEqualTo(OperationState.FINISHED);
    assertThat(operation.whenReleased()).isDone();
  }

  @Test
  void aCancelledScanIsStoppingUntilItEndsAndItsFetchSaysWhoCancelled() {
    CompletableFuture<Void> scan = beginScan();
    operation.cancel(Stopper.killQuery("ana"));
    assertThat(operation.isStopping()).isTrue();
    assertThatThrownBy(operation.fetch(FetchFrom.START, 1)::join)
        .hasRootCauseMessage("Query was cancelled by ana with KILL QUERY");
    scan.complete(null);
    assertThat(operation.isStopping()).isFalse();
    assertThat(operation.status().state()).isEqualTo(OperationState.CANCELLED);
  }

  @Test
  void progressNeverFallsAndNoTaskRunsAfterTheEnd() {
    operation.progress(List.of(new StageProgress("Stage-1", 4, 1, 2, 0)));
    operation.advanced(100);
    operation.advanced(10);
    operation.cancel();
    assertThat(operation.status().percent()).isEqualTo(99);
    assertThat(operation.status().stages())
        .containsExactly(new StageProgress("Stage-1", 4, 1, 0, 0));
  }
}
