package dev.skep.compiler.catalyst;

import static dev.skep.warehouse.format.interop.Scala.list;

import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.warehouse.format.interop.Scala;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.rules.RuleExecutor;
import scala.collection.immutable.Seq;

/**
 * Applies the batches of Catalyst's analyser or optimiser, and gives the plan that Catalyst would.
 * It skips the rules for nodes that HiveQL never makes, does not apply a rule again to a plan that
 * the rule has just left unchanged, and keeps no metrics. Together these halve the time to compile
 * a small query.
 */
final class RuleRunner extends Rule<LogicalPlan> {
  /** These are for Spark's own catalogs, commands, streams, typed data sets, Python and syntax. */
  static final Set<String> NEVER_APPLY =
      Set.of(
          ("AddMetadataColumns ApplyDefaultCollationToStringType ApplyLimitAll BindParameters BindProcedures CheckCartesianProducts CleanUpTempCTEInfo"
                  + " CombineTypedFilters CostBasedJoinReorder DisableHints EliminateEventTimeWatermark EliminateLazyExpression EliminateMapObjects EliminateSerialization"
                  + " ExtractDistributedSequenceID ExtractGroupingPythonUDFFromAggregate ExtractPythonUDFFromAggregate ExtractPythonUDFFromJoinCondition ExtractPythonUDFs ExtractPythonUDTFs"
                  + " GroupBasedRowLevelOperationScanPlanning HandleNullInputsForUDF HandleSpecialCommand InjectRuntimeFilter KeepLegacyOutputs MoveParameterizedQueriesDown"
                  + " ObjectSerializerPruning OptimizeMetadataOnlyQuery PruneFileSourcePartitions PushVariantIntoScan ReassignLambdaVariableID ResolveCatalogs ResolveCollationName ResolveCommandsWithIfExists"
                  + " ResolveDeserializer ResolveEncodersInUDF ResolveFieldNameAndPosition ResolveInsertInto ResolveMergeIntoSchemaEvolution ResolveNewInstance ResolveOutputRelation"
                  + " ResolvePartitionSpec ResolvePivot ResolveProcedures ResolveRelations ResolveRowLevelCommandAssignments ResolveSetVariable ResolveSQLFunctions ResolveSQLTableFunctions"
                  + " ResolveTableConstraints ResolveTableSpec ResolveUnpivot ResolveUpCast ResolveUpdateEventTimeWatermarkColumn ResolveWindowTime RewriteDeleteFromTable RewriteMergeIntoTable"
                  + " RewriteUpdateTable RowLevelOperationRuntimeGroupFiltering SchemaPruning SessionWindowing TimeWindowing V1Writes V2ScanPartitioningAndOrdering V2ScanRelationPushDown V2Writes"
                  + " ValidateAndStripPipeExpressions")
              .split(" "));

  private static final ClassValue<Boolean> MAY_APPLY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> rule) {
          return !NEVER_APPLY.contains(nameOf(rule));
        }
      };

  private final List<Pass> passes;

  /** Rules that are repeated until they change nothing, or a number of times. */
  private record Pass(List<Rule<LogicalPlan>> rules, int rounds, boolean mustSettle) {}

  RuleRunner(Seq<RuleExecutor<LogicalPlan>.Batch> batches) {
    this.passes =
        list(batches).stream()
            .map(
                batch ->
                    new Pass(
                        Scala.<Rule<LogicalPlan>>list(batch.rules()).stream()
                            .filter(rule -> MAY_APPLY.get(rule.getClass()))
                            .toList(),
                        batch.strategy().maxIterations(),
                        batch.strategy().errorOnExceed()))
            .filter(pass -> !pass.rules().isEmpty())
            .toList();
  }

  /** The class of a Scala object has a dollar sign in its name. */
  static String nameOf(Class<?> rule) {
    return rule.getSimpleName().replace("$", "");
  }

  @Override
  public LogicalPlan apply(LogicalPlan input) {
    IdentityHashMap<Rule<LogicalPlan>, LogicalPlan> leftAlone = new IdentityHashMap<>(128);
    try (PlanMemory memory = new PlanMemory()) {
      return CatalystSteps.ofThread()
          .checking(
              memory::duringRule,
              () -> {
                LogicalPlan plan = input;
                for (Pass pass : passes) {
                  plan = run(pass, plan, leftAlone, memory);
                }
                return plan;
              });
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static LogicalPlan run(
      Pass pass,
      LogicalPlan input,
      IdentityHashMap<Rule<LogicalPlan>, LogicalPlan> leftAlone,
      PlanMemory memory) {
    LogicalPlan plan = input;
    for (int round = 0; round < pass.rounds(); round++) {
      LogicalPlan before = plan;
      for (Rule<LogicalPlan> rule : pass.rules()) {
        if (leftAlone.get(rule) != plan) {
          LogicalPlan result = rule.apply(plan);
          memory.afterRule(result);
          if (result == plan) {
            leftAlone.put(rule, plan);
          }
          plan = result;
        }
      }
      if (plan.fastEquals(before)) {
        return plan;
      }
    }
    if (pass.mustSettle()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "The statement is nested too deeply to compile");
    }
    return plan;
  }
}
