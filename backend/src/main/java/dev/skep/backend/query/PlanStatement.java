package dev.skep.backend.query;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.type.Column;
import dev.skep.backend.command.CommandContext;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.engine.DiscardedOutput;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TableOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.explain.PlanGraphBuilder;
import dev.skep.compiler.scan.TableRead;
import dev.skep.warehouse.Warehouse;
import dev.skep.warehouse.table.StagedFile;
import dev.skep.warehouse.table.WriteTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a compiled plan: results go to scratch, table data to staging and then through the commit.
 */
public final class PlanStatement implements CompiledStatement {
  private static final Logger LOG = LoggerFactory.getLogger(PlanStatement.class);

  private final CompiledPlan plan;
  private final QueryRoute route;
  private final CommandContext context;
  private final Warehouse warehouse;
  private final Path scratch;
  private final ClientRows answer;

  /** Lasts as long as the result, so it must not refer to the plan. */
  private final StatementScope files = new StatementScope();

  private PlanStatement(CompiledPlan plan, CommandContext context) {
    this.plan = plan;
    this.route = QueryRoute.of(plan, context.request());
    this.context = context;
    this.warehouse = context.warehouse();
    // One command may compile several queries, and each cleans up after itself.
    this.scratch =
        warehouse.scratchDirectory(context.request().queryId() + "-" + UUID.randomUUID());
    files.onClose(removal(scratch, warehouse.hadoopConf()));
    this.answer =
        new ClientRows(
            plan,
            route.engine(),
            context,
            scratch,
            files,
            (step, directory) -> execute(List.of(step), directory, QueryRoute::run).get(0));
  }

  /** Returns a statement for a plan that is about to run, and offers the plan to the monitor. */
  static CompiledStatement announced(CompiledPlan plan, CommandContext context) {
    context.monitor().planned(() -> PlanGraphBuilder.of(plan));
    PlanStatement statement = new PlanStatement(plan, context);
    context.scope().onClose(statement.files::close);
    return statement;
  }

  /** Hands the plan's engine an execution whose rows go nowhere. */
  public static <T> T withoutOutput(
      CompiledPlan plan, CommandContext context, BiFunction<QueryRoute, Execution, T> work) {
    try (PlanStatement statement = new PlanStatement(plan, context)) {
      return statement.execute(
          IntStream.range(0, plan.outputs().size())
              .mapToObj(
                  position ->
                      new Execution.Step(
                          plan.outputs().get(position).query(), new DiscardedOutput(position)))
              .toList(),
          statement.scratch,
          work);
    }
  }

  @Override
  public List<Column> columns() {
    return plan.resultColumns();
  }

  @Override
  public StatementResult run() {
    if (columns().isEmpty()) {
      return write();
    }
    return answer.open();
  }

  private StatementResult write() {
    try (StatementWrites writes = new StatementWrites(context)) {
      List<Execution.Step> steps = new ArrayList<>();
      for (CompiledPlan.Output output : plan.outputs()) {
        WriteTarget target = ((CompiledPlan.ToFiles) output).target();
        steps.add(new Execution.Step(output.query(), new TableOutput(writes.begin(target))));
      }
      List<List<StagedFile>> written =
          execute(steps, scratch, QueryRoute::run).stream().map(PlanStatement::staged).toList();
      writes.commit(written, plan.reads().stream().map(TableRead::snapshot).toList());
      long rows = written.stream().flatMap(List::stream).mapToLong(StagedFile::rows).sum();
      return StatementResult.ofWrite(rows);
    }
  }

  private static List<StagedFile> staged(List<TaskResult> results) {
    return results.stream()
        .flatMap(result -> ((TaskResult.Staged) result).files().stream())
        .toList();
  }

  private <T> T execute(
      List<Execution.Step> steps, Path directory, BiFunction<QueryRoute, Execution, T> work) {
    StatementMonitor monitor = context.monitor();
    try {
      return work.apply(
          route,
          new Execution(
              directory.getName(),
              steps,
              plan.spark(),
              context.settings(),
              warehouse.hadoopConf(),
              directory,
              monitor));
    } finally {
      monitor.cancellation().throwIfCancelled();
      // After a failure too: that a table was overwritten says more than that a file is missing.
      plan.reads().forEach(read -> read.snapshot().verifyIntact());
    }
  }

  @Override
  public void close() {
    files.close();
  }

  private static Runnable removal(Path scratch, Configuration conf) {
    return () -> {
      try {
        scratch.getFileSystem(conf).delete(scratch, true);
      } catch (IOException e) {
        LOG.warn("Could not remove {}", scratch, e);
      }
    };
  }
}
