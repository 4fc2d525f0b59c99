package dev.skep.exec.spark;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.memory.SpillRequired;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.Mode;
import dev.skep.compiler.engine.Step;
import dev.skep.compiler.engine.StepGraph;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.explain.PlanStage;
import dev.skep.compiler.explain.TableNodes;
import dev.skep.exec.spark.comet.NativeOperators;
import dev.skep.exec.spark.explain.SparkStages;
import dev.skep.exec.spark.plan.ModeChoice;
import dev.skep.exec.spark.plan.PhysicalPlanner;
import dev.skep.exec.spark.plan.RunMode;
import dev.skep.exec.spark.plan.SharedScans;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a statement's steps as Spark jobs in one job group, which is what a cancel stops. */
final class SparkRun implements Engine.Run {
  private static final Logger LOG = LoggerFactory.getLogger(SparkRun.class);
  private static final long EVENT_WAIT_MILLIS = 1000;

  private final Execution execution;
  private final ModeChoice choice;
  private final JobWatcher watcher;
  private @Nullable List<SparkPlan> finishedPlans;

  SparkRun(Execution execution, ModeChoice choice, JobWatcher watcher) {
    this.execution = execution;
    this.choice = choice;
    this.watcher = watcher;
  }

  @Override
  public Mode mode() {
    return choice.asMode(execution.settings());
  }

  @Override
  public List<List<TaskResult>> execute() {
    List<StepRunner.Outcome> outcomes = runOrSpill();
    finishedPlans = outcomes.stream().map(StepRunner.Outcome::plan).toList();
    return outcomes.stream().map(StepRunner.Outcome::results).toList();
  }

  /** Runs the query again with operators that spill, if one that cannot has run short of memory. */
  private List<StepRunner.Outcome> runOrSpill() {
    try {
      return choice.mode() == RunMode.NATIVE
          ? runNatively()
          : runAll(choice.mode(), execution.queryId());
    } catch (SkepException e) {
      SpillRequired shortage = ExceptionUtils.throwableOfType(e, SpillRequired.class);
      if (shortage == null) {
        throw e;
      }
      execution
          .monitor()
          .warn(shortage.getMessage() + ", so the query runs again with operators that spill");
      return runAll(RunMode.SPILLING, execution.queryId() + "-spilling");
    }
  }

  /**
   * Runs the query again on plain Spark if Comet fails. Spark reads files that Comet cannot, has
   * fallbacks for joins that outgrow their memory, and words its errors as Skep expects.
   */
  private List<StepRunner.Outcome> runNatively() {
    StatementMonitor monitor = execution.monitor();
    try {
      List<StepRunner.Outcome> outcomes = runAll(RunMode.NATIVE, execution.queryId());
      monitor.info(
          "Native operators: " + String.join(", ", NativeOperators.in(outcomes.get(0).plan())));
      return outcomes;
    } catch (SkepException e) {
      monitor.cancellation().throwIfCancelled();
      if (!mayBeComets(e)) {
        throw e;
      }
      LOG.warn("{} failed natively", execution.queryId(), e);
      monitor.warn("Native execution failed, so the query runs again on plain Spark");
      return runAll(RunMode.DISTRIBUTED, execution.queryId() + "-again");
    }
  }

  private static boolean needsSpilling(SkepException error) {
    return ExceptionUtils.indexOfType(error, SpillRequired.class) >= 0;
  }

  private static boolean mayBeComets(SkepException error) {
    return error.code() == ErrorCode.EXECUTION && !needsSpilling(error);
  }

  @Override
  public List<PlanStage> stages(TableNodes tables) {
    List<SparkPlan> finished = finishedPlans;
    if (finished != null) {
      return SparkThread.call(
          execution.spark(),
          () ->
              new SparkStages(tables, SparkStages.Timing.AFTER_RUNNING)
                  .of(finished, execution.steps()));
    }
    // Comet replaces operators one for one, so Spark's operators describe its plans too.
    PhysicalPlanner planner =
        new PhysicalPlanner(
            execution, choice.mode() == RunMode.NATIVE ? RunMode.DISTRIBUTED : choice.mode());
    return SparkThread.call(
        planner.spark(),
        () -> {
          try (SharedScans shared = new SharedScans(execution.steps(), planner)) {
            List<SparkPlan> plans =
                execution.steps().stream()
                    .map(step -> planner.plan(shared.apply(step.query())).executedPlan())
                    .toList();
            return new SparkStages(tables, SparkStages.Timing.BEFORE_RUNNING)
                .of(plans, execution.steps());
          }
        });
  }

  private List<StepRunner.Outcome> runAll(RunMode mode, String group) {
    SparkContext context = execution.spark().sparkContext();

    StatementMonitor monitor = execution.monitor();
    // Future jobs too: adaptive execution and broadcasts submit theirs from other threads.
    Runnable stopJobs = () -> context.cancelJobGroupAndFutureJobs(group);
    monitor.cancellation().onCancel(stopJobs);
    StageTracker stages = watcher.watch(group, execution, stopJobs);
    try {
      return runSteps(new PhysicalPlanner(execution, mode), group, stages, stopJobs);
    } catch (Exception e) {
      // Scala does not declare the checked SparkException.
      stopJobs.run();
      awaitEvents(context);
      monitor.cancellation().throwIfCancelled();
      SkepException error = TaskFailures.explain(e);
      if (!needsSpilling(error) && !(mode == RunMode.NATIVE && mayBeComets(error))) {
        // The tasks of a dead context never report their end, and the statement may run again.
        CurrentStatement.find()
            .orElseThrow()
            .failIfSlowToStop(error, () -> !stages.isIdle() && !context.isStopped());
      }
      throw error;
    } finally {
      // After a success too: a stage whose rows turned out not to matter may still be running.
      stopJobs.run();
      stages.awaitIdle();
      stages
          .counters()
          .ifPresent(
              counters -> {
                awaitEvents(context);
                counters.end();
              });
      watcher.forget(group);
    }
  }

  private List<StepRunner.Outcome> runSteps(
      PhysicalPlanner planner, String group, StageTracker stages, Runnable stopJobs) {
    StatementMonitor monitor = execution.monitor();
    PartitionReport report = new PartitionReport(monitor);
    StepRunner.Outcome[] outcomes = new StepRunner.Outcome[execution.steps().size()];
    monitor.info("Total jobs = " + outcomes.length);
    try (SharedScans shared =
        SparkThread.call(planner.spark(), () -> new SharedScans(execution.steps(), planner))) {
      IntConsumer job =
          position -> {
            monitor.cancellation().throwIfCancelled();
            monitor.info("Launching Job " + (position + 1) + " out of " + outcomes.length);

            StepRunner runner =
                new StepRunner(execution, execution.steps().get(position), planner, stages);
            outcomes[position] =
                SparkThread.callInJobGroup(planner.spark(), group, () -> runner.run(shared));
            report.log(outcomes[position].plan());
          };
      new StepGraph(
              IntStream.range(0, outcomes.length)
                  .mapToObj(
                      position ->
                          new Step("Job-" + (position + 1), Set.of(), () -> job.accept(position)))
                  .toList())
          .run(execution, stopJobs);
    }
    return List.of(outcomes);
  }

  /** Lets the news of tasks that have just started arrive, so that they are waited for too. */
  private static void awaitEvents(SparkContext context) {
    try {
      context.listenerBus().waitUntilEmpty(EVENT_WAIT_MILLIS);
    } catch (TimeoutException busy) {
      LOG.debug("Spark's event queue did not empty", busy);
    }
  }
}
