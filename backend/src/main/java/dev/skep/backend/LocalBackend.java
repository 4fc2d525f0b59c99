package dev.skep.backend;

import dev.skep.api.backend.CatalogBrowser;
import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.Hosting;
import dev.skep.api.backend.HostingBackend;
import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.backend.StatementRequest;
import dev.skep.api.backend.StatementScope;
import dev.skep.api.hook.Compilation;
import dev.skep.api.hook.Hooks;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.LocalCatalogBrowser;
import dev.skep.backend.identity.TokenIssuer;
import dev.skep.backend.lock.HiveLocks;
import dev.skep.backend.memory.HeapGuard;
import dev.skep.backend.query.LocalQueries;
import dev.skep.backend.query.SparkSupervisor;
import dev.skep.backend.query.StatementSpark;
import dev.skep.backend.resource.BrowserWithResources;
import dev.skep.backend.resource.FunctionCommands;
import dev.skep.backend.resource.UserFunctionReports;
import dev.skep.backend.result.ResultCache;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.resource.ResourceStore;
import dev.skep.compiler.resource.StatementResources;
import dev.skep.sql.parser.statement.ParsedStatement;
import dev.skep.warehouse.Warehouse;
import java.util.Optional;

/** The backend of this JVM. It sends each statement through the {@link StatementPipeline}. */
final class LocalBackend implements HostingBackend {
  private final Warehouse warehouse;

  private final SparkSupervisor spark;
  private final ResultCache results;
  private final HiveLocks locks;
  private final ResourceStore store;
  private final Hosting hosting;
  private final Hooks hooks = Hooks.installed();
  private final HeapGuard heap = new HeapGuard();

  LocalBackend(
      Settings server,
      Warehouse warehouse,
      ResourceStore store,
      SparkSupervisor spark,
      ResultCache results,
      HiveLocks locks) {
    this.locks = locks;
    this.results = results;
    this.warehouse = warehouse;

    this.spark = spark;
    this.store = store;
    this.hosting = new LocalHosting(warehouse, this::trialPlan, new TokenIssuer(server, warehouse));
  }

  @Override
  public CompiledStatement prepare(StatementRequest request, StatementMonitor monitor) {
    StatementResources resources = store.forStatement(request.session());
    return new ScopedStatement(
        request,
        resources,
        monitor,
        scope -> {
          heap.watch(CurrentStatement.find().orElseThrow());
          return compile(request, monitor, resources, scope);
        });
  }

  private CompiledStatement compile(
      StatementRequest request,
      StatementMonitor monitor,
      StatementResources resources,
      StatementScope scope) {
    Settings session = request.session().settings();
    Optional<Hooks.StatementHooks> watching = hooks.forStatement(session);
    ParsedStatement parsed = ParsedStatement.of(request);
    StatementSpark ownSpark = new StatementSpark(spark, monitor.cancellation());
    var steps =
        new Compilation() {
          @Override
          public boolean bypassesDriver() {
            return parsed.isShellCommand();
          }

          @Override
          public String parse() {
            return StatementKinds.operation(parsed.tree());
          }

          @Override
          public StatementPipeline analyze(Settings settings, StatementMonitor observer) {
            StatementRequest changed = request.withSettings(settings);
            StatementPipeline pipeline =
                new StatementPipeline(
                    parsed.tree(),
                    () -> context(changed, observer, resources, scope, ownSpark),
                    ownSpark,
                    session,
                    locks);
            if (watching.isPresent()) {
              pipeline.follow();
            }
            return pipeline;
          }
        };

    if (watching.isPresent()) {
      return watching.get().prepare(request, monitor, steps, warehouse.forHooks());
    }
    monitor.compiling(request.sql());
    return steps.analyze(session, monitor);
  }

  /** Plans a statement only to see how much it would read. A command has no plan. */
  private Optional<CompiledPlan> trialPlan(StatementRequest request, StatementMonitor monitor) {
    try (StatementResources resources = store.forStatement(request.session());
        StatementScope scope = new StatementScope()) {
      CurrentStatement trial = new CurrentStatement(monitor.cancellation());
      scope.onClose(trial::end);
      StatementSpark ownSpark = new StatementSpark(spark, monitor.cancellation());
      return trial.call(
          () ->
              resources.call(
                  () ->
                      StatementPipeline.trialPlan(
                          ParsedStatement.of(request).tree(),
                          context(request, monitor, resources, scope, ownSpark))));
    }
  }

  private CommandContext context(
      StatementRequest request,
      StatementMonitor monitor,
      StatementResources resources,
      StatementScope scope,
      StatementSpark ownSpark) {
    return new CommandContext(
        request,
        monitor,
        warehouse,
        resources,
        scope,
        context -> new LocalQueries(context, ownSpark, results));
  }

  @Override
  public Hosting hosting() {
    return hosting;
  }

  @Override
  public boolean isRestartingSpark() {
    return spark.isRestarting();
  }

  @Override
  public CatalogBrowser browse(SessionState session) {
    return new BrowserWithResources(
        () -> store.forStatement(session),
        resources ->
            new LocalCatalogBrowser(
                warehouse.catalog(session),
                warehouse.tableFormats(),
                () ->
                    FunctionCommands.functions(
                        new UserFunctionReports(session, warehouse.functions(), resources))));
  }

  @Override
  public void release(SessionState session) {
    store.release(session);
    warehouse.release(session);
  }

  @Override
  public void close() {
    try (heap;
        warehouse;
        locks) {
      spark.close();
    }
  }
}
