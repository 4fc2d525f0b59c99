package dev.skep.backend.fetch;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.runtime.Computation;
import dev.skep.api.settings.Settings;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.catalyst.TimeParts;
import dev.skep.compiler.engine.Engine;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.Mode;
import dev.skep.compiler.engine.TaskFailures;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.engine.TaskResult;
import dev.skep.compiler.explain.PlanStage;
import dev.skep.compiler.explain.TableNodes;
import dev.skep.compiler.function.user.FunctionScope;
import dev.skep.compiler.scan.ScanSummary;
import dev.skep.warehouse.format.read.RowReader;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/**
 * The engine for plans that need no job, like Hive's fetch task. It runs queries that only scan,
 * filter, compute and limit, and writes of constant rows, on the calling thread.
 */
public final class FetchEngine implements Engine {
  /** Below this much input, generating code costs more than it saves. */
  private static final long INTERPRETED_BYTES = 1 << 20;

  /** Returns the reason why the plan needs a job; empty if this engine should run it. */
  public static Optional<String> whyNot(CompiledPlan plan, Settings settings) {
    return settings.get(FetchSettings.CONVERSION).equals("none")
        ? Optional.of(FetchSettings.CONVERSION.key() + " is none")
        : plan.outputs().stream().flatMap(output -> whyNot(output, settings).stream()).findFirst();
  }

  private static Optional<String> whyNot(CompiledPlan.Output output, Settings settings) {
    List<LogicalPlan> nodes = Plans.nodes(output.query()).toList();
    boolean constants = nodes.stream().noneMatch(LogicalRelation.class::isInstance);
    if (!nodes.stream()
        .allMatch(node -> RowPipeline.streams(node) || (constants && RowPipeline.buffers(node)))) {
      return Optional.of("the plan does more than scan, filter, compute and limit");
    } else if (constants) {
      return Optional.empty();
    } else if (!(output instanceof CompiledPlan.ToClient)) {
      return Optional.of("the plan writes rows that it reads from a table");
    }
    boolean filters = nodes.stream().anyMatch(FetchEngine::filtersRows);
    if (settings.get(FetchSettings.CONVERSION).equals("minimal")
        && (filters || nodes.stream().anyMatch(FetchEngine::computes))) {
      return Optional.of(FetchSettings.CONVERSION.key() + " is minimal");
    }
    long threshold = settings.get(FetchSettings.THRESHOLD);
    boolean stopsEarly = !filters && output.query() instanceof GlobalLimit;
    return stopsEarly || threshold < 0 || ScanSummary.bytesUnder(output.query()) <= threshold
        ? Optional.empty()
        : Optional.of("the input is larger than " + FetchSettings.THRESHOLD.key());
  }

  /** Whether the plan only scans, filters, computes and limits, whichever engine runs it. */
  public static boolean onlyStreams(LogicalPlan plan) {
    return Plans.nodes(plan).allMatch(RowPipeline::streams);
  }

  /** A filter on partition columns alone has already done its work, by pruning. */
  private static boolean filtersRows(LogicalPlan node) {
    if (!(node instanceof Filter filter)) {
      return false;
    }
    List<String> columns = list(filter.references()).stream().map(Attribute::name).toList();
    return ScanSummary.of(filter.child())
        .filter(index -> index.partitionKeys().containsAll(columns))
        .isEmpty();
  }

  private static boolean computes(LogicalPlan node) {
    return node instanceof Project project
        && Plans.columns(project).stream()
            .anyMatch(
                column ->
                    column instanceof Alias alias
                        && !(TimeParts.asWritten(alias.child()) instanceof Attribute));
  }

  @Override
  public String name() {
    return "fetch";
  }

  @Override
  public Scheduler scheduler() {
    return Scheduler.NONE;
  }

  @Override
  public Run prepare(Execution execution, Counting counting) {
    FetchMetrics metrics = new FetchMetrics();
    return new Run() {
      @Override
      public Mode mode() {
        return Mode.always(Mode.Kind.FETCH);
      }

      @Override
      public List<List<TaskResult>> execute() {
        try {
          return SparkThread.call(
              execution.spark(),
              () ->
                  execution.steps().stream()
                      .map(step -> List.of(run(step, execution, counting, metrics)))
                      .toList());
        } catch (Exception e) { // Scala does not declare its checked exceptions.
          throw TaskFailures.explain(e);
        }
      }

      @Override
      public List<PlanStage> stages(TableNodes tables) {
        return SparkThread.call(
            execution.spark(), () -> new FetchNodes(tables, metrics).stages(execution.steps()));
      }
    };
  }

  /** Opens the rows of a plan that this engine can run, in the calling thread. */
  public static RowReader read(
      LogicalPlan plan, Configuration hadoopConf, StatementMonitor monitor) {
    return read(plan, hadoopConf, monitor, new FetchMetrics());
  }

  private static RowReader read(
      LogicalPlan plan, Configuration hadoopConf, StatementMonitor monitor, FetchMetrics metrics) {
    return new RowPipeline(hadoopConf, monitor, evaluators(plan), metrics).open(plan);
  }

  private static Evaluators evaluators(LogicalPlan plan) {
    return ScanSummary.bytesUnder(plan) < INTERPRETED_BYTES
        ? Evaluators.INTERPRETED
        : Evaluators.GENERATED;
  }

  /** Copies whole batches of columns where it can. Only the row pipeline counts rows. */
  private static TaskResult run(
      Execution.Step step, Execution execution, Counting counting, FetchMetrics metrics) {
    Optional<ColumnCopy> copy =
        counting == Counting.ON ? Optional.empty() : ColumnCopy.of(step.query(), execution);
    try (FunctionScope ignored = FunctionScope.open();
        TaskOutput.Writer writer = step.output().open(0, 1, 0, execution.hadoopConf());
        Computation computing = Computation.begin()) {
      if (copy.isPresent()) {
        copy.get().into(writer, evaluators(step.query()));
      } else {
        try (RowReader rows =
            read(step.query(), execution.hadoopConf(), execution.monitor(), metrics)) {
          for (InternalRow row = rows.next(); row != null; row = rows.next()) {
            writer.write(row);
          }
        }
      }
      return writer.finish();
    }
  }
}
