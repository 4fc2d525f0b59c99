package dev.skep.backend;

import static java.util.stream.Collectors.toSet;

import dev.skep.api.backend.Cancellation;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.hook.Access;
import dev.skep.api.hook.Analysis;
import dev.skep.api.hook.Lineage;
import dev.skep.api.lock.Lock;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Setting;
import dev.skep.api.settings.Settings;
import dev.skep.api.settings.SparkResources;
import dev.skep.api.type.Column;
import dev.skep.backend.authorization.Authorization;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Requirements;
import dev.skep.backend.command.Securable;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.hook.HookView;
import dev.skep.backend.lock.HiveLocks;
import dev.skep.backend.lock.StatementLocks;
import dev.skep.backend.query.EngineSettings;
import dev.skep.backend.query.QueryRoute;
import dev.skep.backend.query.StatementSpark;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.QueryPlanner;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.sql.tree.statement.Statement;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes a parsed statement through the steps that every statement takes: analyse, authorise,
 * prepare, plan and run. Making one does the first four, and hooks can then ask what it touches.
 *
 * <p>Planning lists files, and Hive may be changing them until the statement has its locks. So a
 * statement that needs locks is planned when it runs, once it holds them.
 */
final class StatementPipeline implements Analysis, CompiledStatement {
  private final Statement statement;
  private final Supplier<CommandContext> contexts;
  private final StatementSpark spark;
  private final Settings beforeHooks;
  private final Optional<StatementLocks> locks;
  private final Set<Lock> neededLocks;
  private CommandContext context;
  private Prepared prepared;
  private OptionalLong rows = OptionalLong.empty();

  private record Prepared(
      Requirements requirements, HookView view, StatementKind.Analyzed analyzed, Command command) {}

  /**
   * Compiles the statement.
   *
   * @param contexts makes a context that has opened no table yet
   * @param beforeHooks the session's settings, by which the statement was sent to this JVM
   */
  StatementPipeline(
      Statement statement,
      Supplier<CommandContext> contexts,
      StatementSpark spark,
      Settings beforeHooks,
      HiveLocks hiveLocks) {
    this.statement = statement;
    this.contexts = contexts;
    this.context = contexts.get();
    this.spark = spark;
    this.beforeHooks = beforeHooks;
    this.locks =
        hiveLocks.forStatement(
            statement, StatementKinds.operation(statement), context.request(), context.monitor());
    this.prepared = prepare(statement, context);
    this.neededLocks =
        locks.isPresent() ? locks.get().neededFor(prepared.requirements()) : Set.of();
    if (neededLocks.isEmpty()) {
      prepared.command().plan();
    }
  }

  /** Says that something waits for the outcome, so that no work may be left for the fetch. */
  void follow() {
    context.trail().follow();
  }

  /** Returns the plan of a query, an INSERT or a CTAS, explained or not. It takes no locks. */
  static Optional<CompiledPlan> trialPlan(Statement statement, CommandContext context) {
    return authorized(statement, new Requirements(context), context)
        .query()
        .map(QueryPlanner::plan);
  }

  private static Prepared prepare(Statement statement, CommandContext context) {
    Requirements requirements = new Requirements(context);
    StatementKind.Analyzed analyzed = authorized(statement, requirements, context);
    return new Prepared(
        requirements, new HookView(requirements), analyzed, analyzed.preparer().apply(context));
  }

  private static StatementKind.Analyzed authorized(
      Statement statement, Requirements requirements, CommandContext context) {
    StatementKind.Analyzed analyzed =
        StatementKinds.of(statement).analyzer().analyze(statement, requirements, context);
    context.monitor().usesTables(requirements.tableNames());
    Authorization.check(requirements, context);
    return analyzed;
  }

  @Override
  public StatementResult run() {
    return run(context.settings());
  }

  @Override
  public StatementResult run(Settings settings) {
    return neededLocks.isEmpty()
        ? executeOnLiveSpark(settings)
        : locks
            .orElseThrow()
            .run(neededLocks, this::compileAgain, () -> executeOnLiveSpark(settings));
  }

  /**
   * A plan belongs to its Spark context. If that has died, a statement that has not begun is
   * compiled for the next one. So is, once, a statement that can safely begin again.
   */
  private StatementResult executeOnLiveSpark(Settings settings) {
    if (spark.isKnownDead()) {
      compileAgain();
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return spark.run(() -> execute(settings));
      } catch (Exception e) { // Scala does not declare its checked exceptions.
        Optional<String> death = spark.causeOfDeath();
        if (death.isEmpty() || context.cancellation().hasEnteredCommit()) {
          throw e;
        }
        context.cancellation().throwIfCancelled();
        String problem = "Spark was lost while the statement ran, because " + death.get();
        if (attempt > 1 || !isRepeatable()) {
          throw new SkepException(
              ErrorCode.EXECUTION, problem + "; nothing was changed, so run it again", e);
        }
        context.monitor().warn(problem + ", so the statement runs again");
        // The wait for a job of the dead context may have been ended with an interrupt.
        Thread.interrupted();
        compileAgain();
      }
    }
  }

  /** A user's code may have effects of its own, and may be what stopped Spark. */
  private boolean isRepeatable() {
    return prepared
        .analyzed()
        .query()
        .flatMap(QueryPlanner::planned)
        .filter(plan -> plan.outputs().stream().allMatch(output -> Plans.isPure(output.query())))
        .isPresent();
  }

  /**
   * The tables may have changed while the statement waited for locks, so it is analysed again. It
   * must still have the columns that the client was told, and the tables that hooks approved.
   */
  private Requirements compileAgain() {
    spark.release();
    Prepared before = prepared;
    Set<TableName> approved = tablesRead(before);
    context = contexts.get();
    follow();
    prepared = prepare(statement, context);
    prepared.command().plan();
    if (!columns().equals(before.command().columns())
        || !approved.containsAll(tablesRead(prepared))) {
      throw new SkepException(
          ErrorCode.EXECUTION,
          "A table or view was redefined while the statement waited; run it again");
    }
    return prepared.requirements();
  }

  private static Set<TableName> tablesRead(Prepared prepared) {
    return prepared.requirements().reads().stream()
        .flatMap(
            read ->
                read.object() instanceof Securable.OfTable whole
                    ? Stream.of(whole.table().name())
                    : Stream.empty())
        .collect(toSet());
  }

  private StatementResult execute(Settings settings) {
    Command command =
        settings.equals(context.settings()) ? prepared.command() : preparedWith(settings);
    if (!settings.equals(beforeHooks)) {
      warnOfLateSettings(settings);
    }
    context.cancellation().throwIfCancelled();
    StatementResult result = command.execute();

    rows =
        result.modifiedRows().isPresent() || columns().isEmpty()
            ? result.modifiedRows()
            : context.trail().returnedRows();
    if (!isExplain()) {
      prepared.requirements().statementRan();
    }
    return result.after(context.trail().sessionChanges()).after(context.catalog().changes());
  }

  /**
   * A hook has changed the settings. A query keeps its plan, and the engine that it was made for.
   */
  private Command preparedWith(Settings settings) {
    Settings changed =
        settings.with(EngineSettings.ENGINE.key(), context.settings().get(EngineSettings.ENGINE));
    Command command = prepared.analyzed().preparer().apply(context.with(changed));
    command.plan();
    return command;
  }

  private void warnOfLateSettings(Settings settings) {
    if (engine().equals(Optional.of("spark"))) {
      Stream.concat(
              Stream.of("mapreduce.job.queuename"),
              new SparkResources().settings().stream().map(Setting::key))
          .filter(key -> !settings.given(key).equals(beforeHooks.given(key)))
          .map(
              key ->
                  "A hook set "
                      + key
                      + ", but this statement's Spark is already running; a session hook can set it in time")
          .forEach(context.monitor()::warn);
    }
  }

  @Override
  public List<Column> columns() {
    return prepared.command().columns();
  }

  @Override
  public boolean isExplain() {
    return statement instanceof Statement.Explain;
  }

  @Override
  public Optional<String> engine() {
    return prepared
        .analyzed()
        .query()
        .flatMap(QueryPlanner::planned)
        .map(plan -> QueryRoute.of(plan, context.request()).engine().name());
  }

  @Override
  public List<Access.Read> inputs() {
    return prepared.view().inputs();
  }

  @Override
  public List<Access.Write> outputs() {
    return prepared.view().outputs();
  }

  @Override
  public List<Lineage> lineage() {
    // A failure hook may ask after a cancel, at which Catalyst would stop working for this
    // statement.
    return context.cancellation().isCancelled()
        ? new CurrentStatement(new Cancellation()).call(prepared.view()::lineage)
        : prepared.view().lineage();
  }

  @Override
  public OptionalLong rows() {
    return rows;
  }

  /** The statement's scope owns everything that there is to release. */
  @Override
  public void close() {}
}
