package dev.skep.gateway.rpc;

import dev.skep.api.backend.StageProgress;
import dev.skep.session.operation.OperationState;
import dev.skep.session.operation.OperationStatus;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TJobExecutionStatus;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;

/** The table that Beeline draws while a statement runs. Its format has exactly nine columns. */
final class ProgressBar {
  private static final List<String> HEADINGS =
      List.of(
          "STAGES",
          "MODE",
          "STATUS",
          "TOTAL",
          "COMPLETED",
          "RUNNING",
          "PENDING",
          "FAILED",
          "KILLED");
  private static final int NAME_WIDTH = 16;

  private ProgressBar() {}

  static TProgressUpdateResp of(List<StageProgress> stages, OperationStatus status) {
    long started = status.started().toEpochMilli();
    if (stages.isEmpty()) {
      return new TProgressUpdateResp(
          List.of(), List.of(), 0, TJobExecutionStatus.NOT_AVAILABLE, "", started);
    }

    return new TProgressUpdateResp(
        HEADINGS,
        stages.stream().map(stage -> row(stage, status)).toList(),
        status.percent() / 100.0,
        status.isDone() ? TJobExecutionStatus.COMPLETE : TJobExecutionStatus.IN_PROGRESS,
        "STAGES: %02d/%02d"
            .formatted(stages.stream().filter(ProgressBar::isComplete).count(), stages.size()),
        started);
  }

  private static List<String> row(StageProgress stage, OperationStatus status) {
    String name = stage.name().substring(0, Math.min(NAME_WIDTH, stage.name().length()));
    String state = stateOf(stage, status);
    int pending = Math.max(0, stage.total() - stage.completed() - stage.running());
    return Stream.of(
            name,
            "",
            state,
            stage.total(),
            stage.completed(),
            stage.running(),
            pending,
            stage.failed(),
            0)
        .map(String::valueOf)
        .toList();
  }

  private static String stateOf(StageProgress stage, OperationStatus status) {
    if (isComplete(stage) || status.state() == OperationState.FINISHED) {
      return "SUCCEEDED";
    } else if (status.isDone()) {
      return stage.failed() > 0 ? "FAILED" : "KILLED";
    }
    return stage.running() + stage.completed() > 0 ? "RUNNING" : "PENDING";
  }

  private static boolean isComplete(StageProgress stage) {
    return stage.completed() >= stage.total();
  }
}
