package dev.skep.backend.query;

import static java.util.Objects.requireNonNull;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.backend.StatementResult;
import dev.skep.api.hook.Access.Mode;
import dev.skep.api.type.Column;
import dev.skep.backend.command.Command;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Requirements;
import dev.skep.backend.command.Securable;
import dev.skep.backend.command.StatementKind;
import dev.skep.backend.command.StatementTrail;
import dev.skep.backend.command.TableDefinitions;
import dev.skep.compiler.AnalyzedQuery;
import dev.skep.compiler.CompiledPlan;
import dev.skep.compiler.QueryPlanner;
import dev.skep.sql.tree.statement.CreateTableAsSelect;
import dev.skep.sql.tree.statement.Statement;
import dev.skep.warehouse.table.Destination;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.WriteTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query, an INSERT or a CTAS. */
public final class QueryCommand implements Command {
  public static final StatementKind QUERY =
      StatementKind.withQuery(
          Statement.Query.class,
          query -> "QUERY",
          (query, needs, context) ->
              analyzed(context.queries().analyzer().analyze(query.query()), needs, context));

  public static final StatementKind CREATE_TABLE =
      StatementKind.withQuery(
          CreateTableAsSelect.class,
          create -> "CREATETABLE_AS_SELECT",
          QueryCommand::analyzeNewTable);

  private final List<Column> columns;
  private final QueryPlanner planner;
  private final CommandContext context;
  private @Nullable CompiledStatement planned;

  private QueryCommand(AnalyzedQuery query, QueryPlanner planner, CommandContext context) {
    this.columns = query.resultColumns();
    this.planner = planner;
    this.context = context;
  }

  private static StatementKind.Analyzed analyzeNewTable(
      CreateTableAsSelect create, Requirements needs, CommandContext context) {
    AnalyzedQuery query =
        context
            .queries()
            .analyzer()
            .analyzeNewTable(
                create.query(),
                columns ->
                    TableDefinitions.forSelect(create, columns, context)
                        .map(context.tables()::readable));
    return analyzed(query, needs.define(create.table()), context);
  }

  private static StatementKind.Analyzed analyzed(
      AnalyzedQuery query, Requirements needs, CommandContext context) {
    QueryPlanner planner = LocalQueries.planner(query, context);
    query.tables().forEach(table -> needs.name(table.name()));
    needs
        .readTables(query.reads())
        .onDemand(current -> requirePartitions(planner, needs))
        .onDemand(
            current -> query.outputs().get().forEach(output -> require(output, needs, current)))
        .flows(() -> query.outputs().get().stream().map(QueryCommand::flow).toList());
    // Every command shares the planner, so a query keeps the plan that its hooks were shown.
    return new StatementKind.Analyzed(
        Optional.of(planner), current -> new QueryCommand(query, planner, current));
  }

  private static void requirePartitions(QueryPlanner planner, Requirements needs) {
    for (QueryPlanner.Partitions read : planner.partitionsRead()) {
      read.partitions()
          .forEach(partition -> needs.read(new Securable.OfPartition(read.table(), partition)));
    }
  }

  private static void require(
      CompiledPlan.Output output, Requirements needs, CommandContext context) {
    if (!(output instanceof CompiledPlan.ToFiles files)) {
      needs.write(
          new Securable.OfResult(context.warehouse().scratchDirectory(context.request().queryId())),
          Mode.PATH_WRITE);
    } else if (files.target().destination() instanceof Destination.Directory directory) {
      needs.write(new Securable.OfPath(directory.path()), Mode.PATH_WRITE);
    } else {
      requireTable(files.target(), needs, context.trail());
    }
  }

  private static void requireTable(WriteTarget target, Requirements needs, StatementTrail trail) {
    Table table = target.table();
    Mode mode =
        target.destination() instanceof Destination.ExistingTable existing
            ? Requirements.modeOf(existing.mode())
            : Mode.INSERT;
    if (table.isPartitioned() && target.dynamicColumns().isEmpty()) {
      List<String> values =
          table.partitionColumns().stream()
              .map(key -> target.staticPartition().get(key.name()))
              .toList();
      needs.writePartitions(table, List.of(values), mode);
      return;
    }

    if (target.destination() instanceof Destination.NewTable) {
      needs.createTable(context -> table);
    } else {
      needs.write(new Securable.OfTable(table), mode);
    }
    if (table.isPartitioned()) {
      needs.afterRun(() -> needs.writePartitions(table, trail.partitionsWritten(target), mode));
    }
  }

  private static Requirements.Flow flow(CompiledPlan.Output output) {
    if (output instanceof CompiledPlan.ToClient result) {
      return new Requirements.Flow(output.query(), null, Map.of(), result.columns());
    }
    WriteTarget target = ((CompiledPlan.ToFiles) output).target();
    Table table = target.destination() instanceof Destination.Directory ? null : target.table();
    return new Requirements.Flow(output.query(), table, target.staticPartition(), target.columns());
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public void plan() {
    planned = PlanStatement.announced(planner.plan(), context);
  }

  @Override
  public StatementResult execute() {
    return requireNonNull(planned).run();
  }
}
