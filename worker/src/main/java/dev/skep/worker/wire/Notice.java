package dev.skep.worker.wire;

import dev.skep.api.backend.PlanGraph;
import dev.skep.api.backend.StageProgress;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.error.SkepException;
import java.util.List;

/** What a statement in a worker has told its {@link StatementMonitor}. */
sealed interface Notice extends Reply {
  /** Repeats the call on the gateway's monitor. */
  void tell(StatementMonitor monitor);

  /** The statement's text, as it may be shown. */
  record Compiling(String redactedText) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.compiling(redactedText);
    }
  }

  /** The plan, for the console. */
  record Planned(PlanGraph graph) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.planned(() -> graph);
    }
  }

  /** How many partitions a scan has read. */
  record PartitionsRead(long scan, long partitions) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.partitionsRead(scan, partitions);
    }
  }

  /** The engine and its mode. */
  record RunsOn(String engine, String mode) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.runsOn(engine, mode);
    }
  }

  /** Tables that the statement reads or changes. */
  record UsesTables(List<String> names) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.usesTables(names);
    }
  }

  /** How much of the work is done. */
  record Advanced(int percent) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.advanced(percent);
    }
  }

  /** A line for the operation log. */
  record Info(String text) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.info(text);
    }
  }

  /** A warning for the operation log. */
  record Warning(String text) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.warn(text);
    }
  }

  /** The statement has failed, and its work is still stopping. */
  record Failing(Reply.Failure failure) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.cancellation().fail(new SkepException(failure.code(), failure.detail()));
    }
  }

  /** The task counts of each stage. */
  record Progress(List<StageProgress> stages) implements Notice {
    @Override
    public void tell(StatementMonitor monitor) {
      monitor.progress(stages);
    }
  }
}
