package dev.skep.exec.mr;

import static java.util.stream.Collectors.toSet;

import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.exec.mr.job.JobRunner;
import dev.skep.exec.mr.job.Step;
import dev.skep.exec.mr.plan.Dataset;
import dev.skep.exec.mr.plan.HashTableBuild;
import dev.skep.exec.mr.plan.PlanSettings;
import dev.skep.exec.mr.plan.Planner;
import dev.skep.exec.mr.plan.Schedule;
import dev.skep.exec.mr.plan.Stage;
import dev.skep.exec.mr.plan.SubqueryRun;
import dev.skep.exec.mr.plan.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.apache.spark.util.Utils;

/** Plans and runs one statement, and plans again if a map join's small side proves too large. */
final class StatementRun {
  private final Execution execution;
  private final Products products = new Products();
  private final ServerWork server;
  private final Set<HashTableBuild> overflowed = ConcurrentHashMap.newKeySet();
  private int jobCount;
  private int localCount;

  /** Stops the work of a plan that can no longer be followed. */
  private static final class PlanAbandoned extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  StatementRun(Execution execution) {
    this.execution = execution;
    this.server = new ServerWork(execution, products);
  }

  List<List<TaskResult>> run() {
    Planner planner = new Planner(execution.steps(), execution.settings());
    while (true) {
      List<Dataset> outputs = planner.plan();
      try {
        run(Schedule.of(outputs, products::isFinished, execution.settings()));
        return outputs.stream().map(products::of).toList();
      } catch (PlanAbandoned abandoned) {
        planner.avoid(overflowed, products::isFinished);
      }
    }
  }

  private void run(List<List<Work>> batches) {
    try (JobRunner runner =
        new JobRunner(execution, (int) batches.stream().filter(StatementRun::isJob).count())) {
      Map<Work, String> names = new HashMap<>();
      List<Step> steps = new ArrayList<>();
      for (List<Work> batch : batches) {
        int number = isJob(batch) ? ++jobCount : ++localCount;
        String name = (isJob(batch) ? "Stage-" : "Local-") + number;
        Set<String> after =
            batch.get(0).needs().stream()
                .filter(names::containsKey)
                .map(names::get)
                .collect(toSet());
        batch.forEach(work -> names.put(work, name));
        steps.add(
            new Step(
                name,
                after,
                () ->
                    SparkThread.call(
                        execution.spark(),
                        () -> {
                          perform(batch, name, number, runner);
                          batch.forEach(products::finish);
                          return name;
                        })));
      }
      runner.runAll(steps);
    }
  }

  private static boolean isJob(List<Work> batch) {
    return batch.get(0) instanceof Stage stage && stage.placement() != Stage.Placement.SERVER;
  }

  private void perform(List<Work> batch, String name, int number, JobRunner runner) {
    Path directory = runner.scratch(name);
    Work work = batch.get(0);
    if (isJob(batch)) {
      new StageJob(
              batch.stream().map(Stage.class::cast).toList(),
              name,
              number,
              directory,
              execution,
              products)
          .run(runner, server);
    } else if (work instanceof Stage stage) {
      server.run(stage, directory);
    } else if (work instanceof SubqueryRun subquery) {
      server.run(subquery);
    } else if (work instanceof HashTableBuild build && !server.build(build, directory)) {
      execution
          .monitor()
          .warn(
              "The map join's hash table of %s outgrew %s (%s), so the join is made in reducers"
                  .formatted(
                      build.description(),
                      PlanSettings.HASH_TABLE_MEMORY.key(),
                      Utils.bytesToString(
                          execution.settings().get(PlanSettings.HASH_TABLE_MEMORY))));
      overflowed.add(build);
      throw new PlanAbandoned();
    }
  }
}
