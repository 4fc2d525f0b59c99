package dev.skep.exec.mr;

import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.compiler.engine.TaskResult;
import java.util.List;

/** Runs a statement's steps as Hadoop MapReduce jobs. It starts no Spark job. */
public final class MapReduceEngine implements Engine {
  @Override
  public String name() {
    return "mr";
  }

  @Override
  public List<List<TaskResult>> run(Execution execution) {
    try {
      return SparkThread.call(execution.spark(), () -> new StatementRun(execution).run());
    } catch (Exception e) { // Scala does not declare its checked exceptions.
      execution.monitor().cancellation().throwIfCancelled();
      throw TaskFailures.explain(e);
    }
  }
}
