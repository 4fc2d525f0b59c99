package dev.skep.exec.spark.plan;

import dev.skep.api.settings.Settings;
import dev.skep.compiler.catalyst.PerSessionCache;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.rewrite.LargeSortedLimit;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.exec.spark.comet.NativeExecution;
import dev.skep.exec.spark.settings.SparkPlanSettings;
import dev.skep.warehouse.format.interop.Scala;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.DoNotCleanup$;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.FileFormat;

/** Spark's physical planning of one statement's plans, which are already optimised. */
public final class PhysicalPlanner {
  private static final int MAX_SESSIONS = 200;

  /** A new session must build its planner, so equal ones are shared. */
  private static final PerSessionCache<Variant, SparkSession> SESSIONS =
      new PerSessionCache<>(MAX_SESSIONS, Variant::base, Variant::create);

  private final SparkSession spark;
  private final Settings settings;
  private final RunMode mode;
  private final BroadcastMemory broadcasts = new BroadcastMemory();

  private record Variant(SparkSession base, Map<String, String> changes) {
    SparkSession create() {
      SparkSession copy = base.cloneSession();
      changes.forEach(copy.sessionState().conf()::setConfString);
      return copy;
    }
  }

  public PhysicalPlanner(Execution execution, RunMode mode) {
    this.settings = execution.settings();
    this.mode = mode;
    Map<String, String> changes = mode.sessionSettings();
    changes.putAll(ReducerCounts.sessionSettings(execution));
    if (mode == RunMode.NATIVE) {
      changes.putAll(NativeExecution.sessionSettings(execution.steps().get(0).query(), settings));
    }
    if (mode != RunMode.IN_PLACE
        && !execution.steps().stream()
            .allMatch(step -> LargeExpressions.allowGeneratedCode(step.query()))) {
      changes.putAll(RunMode.INTERPRETING);
    }
    this.spark = SESSIONS.get(new Variant(execution.spark(), changes));
    if (!mode.isSingleTask()) {
      ReducerCounts.requireRoom(spark.sessionState().conf().numShufflePartitions());
    }
  }

  /** The session in which the plans must run. */
  public SparkSession spark() {
    return spark;
  }

  public RunMode mode() {
    return mode;
  }

  public BroadcastMemory broadcasts() {
    return broadcasts;
  }

  public QueryExecution plan(LogicalPlan query) {
    LogicalPlan limits = mode == RunMode.SPILLING ? LargeSortedLimit.everywhere(query) : query;
    LogicalPlan joins = PruningKeys.bounded(BroadcastSides.withoutOthers(limits));
    Function<TableFileIndex, FileFormat> formats = new ScanReaders(mode, settings)::formatOf;
    LogicalPlan adapted =
        mode == RunMode.NATIVE
            ? TableFileIndex.withFormats(NativeExecution.adapted(joins), formats)
            : BroadcastSides.limited(
                TableFileIndex.withFormats(joins, formats),
                SparkPlanSettings.hashTableMemory(settings),
                broadcasts);
    return new Unoptimizing(
        spark,
        Interpreted.streamingGenerators(
            mode.isSingleTask() ? adapted : SmallBranches.sharingTasks(adapted)));
  }

  private static final class Unoptimizing extends QueryExecution {
    Unoptimizing(SparkSession session, LogicalPlan optimized) {
      super(
          session,
          optimized,
          new QueryPlanningTracker(Scala.none()),
          CommandExecutionMode.SKIP(),
          DoNotCleanup$.MODULE$,
          false);
    }

    @Override
    public LogicalPlan analyzed() {
      return logical();
    }

    @Override
    public LogicalPlan optimizedPlan() {
      return logical();
    }
  }
}
