package dev.skep.compiler;

import com.google.common.base.Suppliers;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.settings.Settings;
import dev.skep.api.state.SessionState;
import dev.skep.api.state.TemporaryFunction;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SparkErrors;
import dev.skep.compiler.catalyst.SparkThread;
import dev.skep.compiler.function.user.UserFunctions;
import dev.skep.compiler.lineage.Provenance;
import dev.skep.compiler.translate.Environment;
import dev.skep.compiler.translate.Macros;
import dev.skep.compiler.translate.QueryTranslator;
import dev.skep.compiler.translate.Relation;
import dev.skep.compiler.translate.Translation;
import dev.skep.compiler.write.ColumnMapping;
import dev.skep.compiler.write.EnforcedConstraints;
import dev.skep.compiler.write.TargetResolver;
import dev.skep.sql.parser.DialectSettings;
import dev.skep.sql.tree.Parsed;
import dev.skep.sql.tree.query.InsertTarget;
import dev.skep.sql.tree.query.Query;
import dev.skep.sql.tree.query.QueryStatement;
import dev.skep.sql.tree.query.Term;
import dev.skep.warehouse.catalog.Catalog;
import dev.skep.warehouse.format.interop.SparkTypes;
import dev.skep.warehouse.table.Destination;
import dev.skep.warehouse.table.PartitionNames;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.table.WriteTarget;
import dev.skep.warehouse.tableformat.StatementTables;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.DataTypes;

/**
 * Translates one statement's queries to Catalyst's plans, and resolves their names and types. It
 * lists no files, which is left to {@link QueryPlanner}.
 */
public final class QueryAnalyzer {
  private final SparkSession spark;
  private final Catalog catalog;
  private final Configuration hadoopConf;
  private final StatementTables tables;
  private final Settings settings;
  private final Translation translation;

  /** A view's columns, its text as it is stored, its analysed plan, and what it reads. */
  public record AnalyzedView(
      List<Column> columns, String expandedText, LogicalPlan plan, List<Provenance.Use> reads) {}

  public QueryAnalyzer(
      SparkSession spark,
      SessionState session,
      Purpose purpose,
      Catalog catalog,
      Configuration hadoopConf,
      StatementTables tables,
      UserFunctions functions) {
    this.tables = tables;
    this.spark = spark;
    this.catalog = catalog;
    this.hadoopConf = hadoopConf;
    this.settings = purpose.applyTo(session.settings());
    this.translation =
        SparkThread.call(
            spark,
            () -> new Translation(session.withSettings(settings), catalog, tables, functions));
  }

  /** Analyses a query or an INSERT. */
  public AnalyzedQuery analyze(Parsed<QueryStatement> parsed) {
    return guarded(
        () -> {
          QueryStatement statement = parsed.tree();
          Environment environment = Environment.of(translation, parsed.source());
          if (statement instanceof QueryStatement.Fetch fetch) {
            CompiledPlan.Output result =
                toClient(new QueryTranslator(environment).outermost(fetch.query()));
            return analyzed(() -> List.of(result));
          }
          List<CompiledPlan.ToFiles> writes =
              ((QueryStatement.Write) statement)
                  .inserts().stream()
                      .flatMap(insert -> insert(insert, environment).stream())
                      .toList();
          refuseSharedTargets(writes);
          return analyzed(() -> List.copyOf(writes));
        });
  }

  /**
   * Analyses the query of a CTAS.
   *
   * @param definition makes the table from the query's columns, or nothing if none is to be made
   */
  public AnalyzedQuery analyzeNewTable(
      Parsed<Query> parsed, Function<List<Column>, Optional<Table>> definition) {
    return guarded(
        () -> {
          Relation query =
              new QueryTranslator(Environment.of(translation, parsed.source()))
                  .outermost(parsed.tree());
          LogicalPlan analyzed = translation.analyzer().analyze(query.plan());
          return analyzed(
              Suppliers.memoize(
                  () ->
                      guarded(
                          () ->
                              definition.apply(columns(query.names(), analyzed)).stream()
                                  .map(table -> toNewTable(table, query.names(), analyzed))
                                  .toList())));
        });
  }

  private CompiledPlan.Output toNewTable(Table table, List<String> names, LogicalPlan analyzed) {
    List<Column> supplied =
        names.stream()
            .map(
                name ->
                    table.columns().stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .orElseThrow())
            .toList();
    return toFiles(unconstrained(WriteTarget.newTable(table), supplied), analyzed);
  }

  public AnalyzedView analyzeView(Parsed<Query> parsed) {
    return guarded(
        () -> {
          Environment environment = Environment.of(translation, parsed.source());
          Relation query = new QueryTranslator(environment).whole(parsed.tree());
          LogicalPlan plan = translation.analyzer().analyze(query.plan());
          return new AnalyzedView(
              columns(query.names(), plan),
              environment.text().toString(),
              plan,
              translation.provenance().uses());
        });
  }

  /** Returns the macro if its body is valid. */
  public TemporaryFunction.Macro checkMacro(String name, TemporaryFunction.Macro macro) {
    return guarded(
        () -> {
          Macros.check(name, macro, translation);
          return macro;
        });
  }

  /** The type of an expression over some columns. */
  public HiveType typeOf(String expression, List<Column> columns) {
    return guarded(
        () -> {
          List<Expression> nulls =
              columns.stream()
                  .<Expression>map(column -> Expressions.nullOf(SparkTypes.toSpark(column.type())))
                  .toList();
          Expression value =
              Expressions.alias(Macros.inline(expression, columns, nulls, translation), "value");
          return Expressions.hiveType(
              Plans.output(
                      translation
                          .analyzer()
                          .analyze(Plans.project(List.of(value), new OneRowRelation())))
                  .get(0));
        });
  }

  /** Whether a condition on a table's partition columns is true of a partition's values. */
  public boolean holds(Parsed<Term> condition, List<Column> keys, List<String> values) {
    return guarded(
        () -> {
          List<Expression> texts =
              values.stream()
                  .<Expression>map(
                      value ->
                          value.equals(PartitionNames.DEFAULT_PARTITION)
                              ? Expressions.nullOf(DataTypes.StringType)
                              : Expressions.literal(value))
                  .toList();
          Expression outcome = Macros.inline(condition.source().text(), keys, texts, translation);
          return Boolean.TRUE.equals(
              new QueryTranslator(Environment.of(translation, condition.source()))
                  .folded(outcome, condition.tree().at())
                  .value());
        });
  }

  private CompiledPlan.Output toClient(Relation query) {
    LogicalPlan analyzed = translation.analyzer().analyze(query.plan());
    List<String> labels =
        settings.get(DialectSettings.QUALIFIED_LABELS)
            ? Relation.distinct(query.labels())
            : query.names();
    return new CompiledPlan.ToClient(analyzed, columns(labels, analyzed), Optional.empty());
  }

  private Optional<CompiledPlan.ToFiles> insert(
      QueryStatement.Insert insert, Environment environment) {
    TargetResolver targets = new TargetResolver(environment, catalog, hadoopConf, tables);
    Function<Query, LogicalPlan> analysis =
        query ->
            translation
                .analyzer()
                .analyze(new QueryTranslator(environment).outermost(query).plan());
    if (insert.target() instanceof InsertTarget.IntoTable table) {
      return targets
          .table(table)
          .map(
              target -> {
                ColumnMapping mapping =
                    ColumnMapping.of(
                        target,
                        table,
                        new EnforcedConstraints(
                            target, catalog.constraints(target.table()), translation));
                return toFiles(mapping, analysis.apply(mapping.withTypedValues(insert.query())));
              });
    }
    LogicalPlan analyzed = analysis.apply(insert.query());
    WriteTarget target =
        targets.directory(
            (InsertTarget.IntoDirectory) insert.target(),
            Plans.output(analyzed).stream().map(Expressions::hiveType).toList());
    return Optional.of(toFiles(unconstrained(target, target.columns()), analyzed));
  }

  private ColumnMapping unconstrained(WriteTarget target, List<Column> supplied) {
    return new ColumnMapping(
        target, supplied, new EnforcedConstraints(target, List.of(), translation), null);
  }

  private CompiledPlan.ToFiles toFiles(ColumnMapping mapping, LogicalPlan analyzed) {
    return new CompiledPlan.ToFiles(
        translation.analyzer().analyze(mapping.apply(analyzed, settings)), mapping.target());
  }

  /** As in Hive, only inserts with dynamic partitions may have the same target. */
  private static void refuseSharedTargets(List<CompiledPlan.ToFiles> writes) {
    Set<String> seen = new HashSet<>();
    for (CompiledPlan.ToFiles write : writes) {
      WriteTarget target = write.target();
      String name =
          target.destination() instanceof Destination.Directory directory
              ? directory.path().toString()
              : target.table().name() + "@" + new TreeMap<>(target.staticPartition());
      if (target.dynamicColumns().isEmpty() && !seen.add(name)) {
        throw new SkepException(
            ErrorCode.OUTPUT_REPEATED, "The same output cannot be present multiple times: " + name);
      }
    }
  }

  private AnalyzedQuery analyzed(Supplier<List<CompiledPlan.Output>> outputs) {
    return new AnalyzedQuery(
        translation.provenance().uses(), translation.tables(), outputs, settings, spark);
  }

  private static List<Column> columns(List<String> names, LogicalPlan analyzed) {
    List<Attribute> output = Plans.output(analyzed);
    return IntStream.range(0, output.size())
        .mapToObj(index -> new Column(names.get(index), Expressions.hiveType(output.get(index))))
        .toList();
  }

  private <T> T guarded(Supplier<T> compilation) {
    return SparkErrors.compiling(spark, compilation);
  }
}
