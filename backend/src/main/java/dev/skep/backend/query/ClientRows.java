package dev.skep.backend.query;

import dev.skep.api.backend.StatementResult;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.backend.Usage;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.result.ResultCacheSettings;
import dev.skep.backend.result.StreamingResult;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.engine.result.ResultLimits;
import dev.skep.compiler.engine.result.ResultOutput;
import dev.skep.compiler.engine.result.ResultReader;
import dev.skep.compiler.function.FunctionSettings;
import dev.skep.compiler.function.runtime.ValueText;
import dev.skep.compiler.limit.LimitSample;
import dev.skep.compiler.scan.ScanSummary;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Gets a query's rows for its client. They come from the result cache, from a LIMIT sample, from a
 * scan that goes on while the client fetches, or from a whole run. None of these changes the
 * query's engine.
 */
final class ClientRows {
  private static final long LARGE_SCAN_BYTES = 1 << 20;

  private final CompiledPlan plan;
  private final Engine engine;
  private final CommandContext context;
  private final Path scratch;
  private final BiFunction<Execution.Step, Path, List<TaskResult>> runner;
  private final StatementScope files;

  /**
   * @param files owns the scratch directory, and so stops a scan that writes there
   * @param runner runs one step, with the given scratch directory
   */
  ClientRows(
      CompiledPlan plan,
      Engine engine,
      CommandContext context,
      Path scratch,
      StatementScope files,
      BiFunction<Execution.Step, Path, List<TaskResult>> runner) {
    this.plan = plan;
    this.engine = engine;
    this.context = context;
    this.scratch = scratch;
    this.files = files;
    this.runner = runner;
  }

  StatementResult open() {
    CompiledPlan.ToClient output = (CompiledPlan.ToClient) plan.outputs().get(0);
    boolean cached = ResultCacheSettings.isOn(context.settings());
    if (!cached && mayStream(output.query())) {
      StreamingResult streaming =
          new StreamingResult(
              output(scratch),
              parts -> run(new Execution.Step(output.query(), parts), scratch).get(0));
      files.onClose(streaming::close);
      context.monitor().measured(streaming.usage());
      return StatementResult.of(streaming.start(conf())).whileScanning(streaming.outcome());
    }
    Supplier<List<TaskResult>> whole =
        () -> output.sample().flatMap(this::sampled).orElseGet(() -> run(output.query(), scratch));
    List<TaskResult> parts =
        cached
            ? context
                .queries()
                .resultCache()
                .answer(plan, output, context.request().session(), context.monitor(), whole)
            : whole.get();
    context.trail().returned(parts);
    Usage returned = Usage.returning(context.trail().returnedRows().orElseThrow());
    context.monitor().measured(() -> returned);
    boolean isLong = parts.stream().anyMatch(TaskResult.Spooled.class::isInstance);
    return StatementResult.of(
        new ResultReader(isLong ? output(scratch).spooled(parts, conf()) : parts, conf()));
  }

  /**
   * Whether the scan may go on after the statement has returned. It may not if hooks wait for its
   * outcome, or if it runs users' code, which only a running statement's cancel can interrupt.
   */
  private boolean mayStream(LogicalPlan query) {
    return engine.scheduler() == Engine.Scheduler.NONE
        && !context.trail().isFollowed()
        && ScanSummary.bytesUnder(query) > LARGE_SCAN_BYTES
        && Plans.isPure(query);
  }

  /** An engine that stops reading at the limit needs no sample. */
  private Optional<List<TaskResult>> sampled(LimitSample sample) {
    return engine.scheduler() == Engine.Scheduler.NONE
        ? Optional.empty()
        : Optional.of(run(sample.query(), new Path(scratch, scratch.getName() + "-sample")))
            .filter(
                parts -> sample.isAnsweredBy(new ResultReader(parts, conf()), context.monitor()));
  }

  private List<TaskResult> run(LogicalPlan query, Path directory) {
    return run(new Execution.Step(query, output(directory)), directory);
  }

  private List<TaskResult> run(Execution.Step step, Path directory) {
    List<TaskResult> parts = runner.apply(step, directory);
    if (parts.stream().anyMatch(TaskResult.Spooled.class::isInstance)) {
      output(directory).quota().check(conf());
    }
    return parts;
  }

  private ResultOutput output(Path directory) {
    return new ResultOutput(
        plan.resultColumns(),
        new ValueText(
            context.settings().get(FunctionSettings.TIME_ZONE),
            ResultFieldCase.of(
                plan, (CompiledPlan.ToClient) plan.outputs().get(0), context.settings())),
        directory,
        context.settings().get(ResultLimits.DISK_BYTES));
  }

  private Configuration conf() {
    return context.warehouse().hadoopConf();
  }
}
