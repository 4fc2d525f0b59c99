package dev.skep.backend.query;

import dev.skep.api.backend.CompiledStatement;
import dev.skep.api.state.SessionState;
import dev.skep.backend.command.CommandContext;
import dev.skep.backend.command.Queries;
import dev.skep.backend.fetch.FetchEngine;
import dev.skep.backend.result.ResultCache;
import dev.skep.compiler.AnalyzedQuery;
import dev.skep.compiler.Purpose;
import dev.skep.compiler.QueryAnalyzer;
import dev.skep.compiler.QueryPlanner;
import dev.skep.compiler.function.user.UserFunctions;
import dev.skep.sql.tree.Parsed;
import dev.skep.sql.tree.query.QueryStatement;
import java.util.Map;

/** Connects one statement to the Spark sessions and the result cache of this JVM. */
public final class LocalQueries implements Queries {
  private final CommandContext context;
  private final StatementSpark spark;
  private final ResultCache results;

  public LocalQueries(CommandContext context, StatementSpark spark, ResultCache results) {
    this.context = context;
    this.spark = spark;
    this.results = results;
  }

  @Override
  public QueryAnalyzer analyzer() {
    return analyzer(Purpose.USER, context);
  }

  @Override
  public ResultCache resultCache() {
    return results;
  }

  @Override
  public CompiledStatement maintenance(Parsed<QueryStatement> tree, Map<String, String> overrides) {
    CommandContext own = context.with(context.settings().with(overrides));
    AnalyzedQuery query = analyzer(Purpose.MAINTENANCE, own).analyze(tree);
    return PlanStatement.announced(planner(query, own).plan(), own);
  }

  private QueryAnalyzer analyzer(Purpose purpose, CommandContext context) {
    SessionState session = context.request().session();
    return new QueryAnalyzer(
        spark.session(session.settings()),
        session,
        purpose,
        context.catalog(),
        context.warehouse().hadoopConf(),
        context.tables(),
        new UserFunctions(session, context.warehouse().functions(), context.resources()));
  }

  static QueryPlanner planner(AnalyzedQuery query, CommandContext context) {
    return new QueryPlanner(
        query,
        context.catalog(),
        context.warehouse(),
        context.tables(),
        plan -> FetchEngine.read(plan, context.warehouse().hadoopConf(), context.monitor()),
        context.monitor());
  }
}
