package dev.skep.compiler.translate;

import static java.util.Objects.requireNonNull;

import dev.skep.api.catalog.Bucketing;
import dev.skep.api.catalog.TableName;
import dev.skep.api.error.ErrorCode;
import dev.skep.api.error.SkepException;
import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.function.InternalFunctions;
import dev.skep.compiler.scan.FileSample;
import dev.skep.compiler.scan.TableRelation;
import dev.skep.sql.lexer.Lexer;
import dev.skep.sql.lexer.Names;
import dev.skep.sql.parser.DialectSettings;
import dev.skep.sql.parser.query.QueryParser;
import dev.skep.sql.tree.SourceText;
import dev.skep.sql.tree.query.Sampling;
import dev.skep.sql.tree.query.Source;
import dev.skep.sql.tree.query.TableReference;
import dev.skep.warehouse.format.bucket.Buckets;
import dev.skep.warehouse.format.interop.SparkTypes;
import dev.skep.warehouse.format.read.VirtualColumn;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Finds what a name in FROM means: a common table expression, a view or a table. */
final class TableTranslator {
  /**
   * The virtual columns of transactional tables, with the values that Hive gives them in others.
   */
  private static final Map<String, Expression> ROW_IDENTITY =
      Map.of(
          "row__id",
              Expressions.nullOf(
                  SparkTypes.toSpark(
                      HiveType.parse("struct<writeid:bigint,bucketid:int,rowid:bigint>"))),
          "row__is__deleted", Literal.FalseLiteral());

  private final Environment environment;

  TableTranslator(Environment environment) {
    this.environment = environment;
  }

  Input translate(Source.Named source) {
    Translation translation = environment.translation();
    translation.nextSourceName();
    TableReference reference = source.table();
    TableName name = reference.resolve(environment.database());
    String alias = source.visibleName();

    Environment.CommonTable common =
        reference.database() == null ? environment.commonTable(name.table()).orElse(null) : null;
    if (common != null) {
      refuseSampling(source);
      return Input.of(
          new QueryTranslator(common.environment()).translate(common.definition().query()),
          alias,
          common.definition().columns());
    }
    Table table = translation.table(name, reference.at());
    environment.text().replace(reference.at(), reference.table(), Names.quote(name));
    translation.provenance().read(table);
    Input input;
    if (table.kind() == Table.Kind.VIEW) {
      refuseSampling(source);
      input = translation.provenance().within(table, () -> view(table, alias));
    } else {
      input = table(table, alias, source.sampling());
    }
    return source.alias() == null ? input.inDatabase(name.database()) : input;
  }

  private static void refuseSampling(Source.Named source) {
    if (source.sampling() != null) {
      throw source
          .table()
          .at()
          .error(
              ErrorCode.INVALID_STATEMENT, "TABLESAMPLE needs a table, not a view or a WITH query");
    }
  }

  private Input view(Table view, String alias) {
    Table.ViewText stored = requireNonNull(view.view());
    SourceText text = SourceText.whole(stored.expanded());
    Environment own =
        environment.forDefinition(
            "view " + view.name(),
            new ExpandedText(text, stored.original()),
            view.name().database(),
            view.owner());
    try {
      Relation query =
          new QueryTranslator(own).translate(QueryParser.parseQuery(Lexer.tokenize(text.text())));
      List<String> names = view.columns().stream().map(Column::name).toList();
      return Input.of(query, alias, names.size() == query.names().size() ? names : List.of());
    } catch (SkepException e) {
      ErrorCode code =
          e.code() == ErrorCode.NOT_SUPPORTED || e.code() == ErrorCode.PERMISSION_DENIED
              ? e.code()
              : ErrorCode.INVALID_STATEMENT;
      throw new SkepException(
          code, e.getMessage() + " in definition of VIEW " + view.name().table(), e);
    }
  }

  private Input table(Table table, String alias, @Nullable Sampling sampling) {
    Set<VirtualColumn> virtualColumns = environment.text().virtualColumns();
    if (!environment.translation().setting(DialectSettings.ROW_OFFSET)) {
      virtualColumns.remove(VirtualColumn.ROW_OFFSET);
    }
    List<ColumnScope.Entry> columns = new ArrayList<>();
    table
        .columns()
        .forEach(
            column ->
                columns.add(
                    ColumnScope.Entry.of(alias, column.name(), ColumnScope.Visibility.NORMAL)));
    virtualColumns.forEach(
        virtual ->
            columns.add(
                ColumnScope.Entry.of(
                    alias, virtual.column().name(), ColumnScope.Visibility.NOT_IN_STAR)));

    ROW_IDENTITY.forEach(
        (name, value) -> {
          if (columns.stream().noneMatch(column -> column.name().equals(name))) {
            columns.add(
                new ColumnScope.Entry(alias, name, value, ColumnScope.Visibility.NOT_IN_STAR));
          }
        });
    if (sampling instanceof Sampling.ByBucket sample) {
      return new Input(
          bucketSample(table, alias, sample, virtualColumns, new ColumnScope(columns, null)),
          columns);
    }
    LogicalPlan plan =
        Plans.aliased(
            alias, new TableRelation(table, virtualColumns, FileSample.of(sampling)).toPlan());
    return new Input(
        sampling instanceof Sampling.ByRows sample
            ? new LocalLimit(Expressions.literal(sample.rows()), plan)
            : plan,
        columns);
  }

  /**
   * Translates TABLESAMPLE by bucket. A filter always selects the rows. If the sample is on the
   * table's bucket columns, other buckets' files are also skipped.
   */
  private LogicalPlan bucketSample(
      Table table,
      String alias,
      Sampling.ByBucket sample,
      Set<VirtualColumn> virtualColumns,
      ColumnScope scope) {
    if (sample.bucket() < 1 || sample.bucket() > sample.count()) {
      throw new SkepException(
          ErrorCode.SAMPLE_NUMERATOR,
          "Numerator should be from 1 to the denominator in sample clause for table "
              + table.name().table());
    }
    Bucketing bucketing = table.storage().bucketing();
    List<Expression> bucketKeys =
        bucketing == null
            ? List.of()
            : bucketing.columns().stream()
                .map(column -> Expressions.column(alias, column))
                .toList();
    List<Expression> keys =
        sample.keys().isEmpty()
            ? bucketKeys
            : new TermTranslator(environment, scope).translate(sample.keys());
    if (keys.isEmpty()) {
      throw new SkepException(
          ErrorCode.SAMPLE_NEEDS_EXPRESSION,
          "Sampling expression needed for non-bucketed table " + table.name().table());
    }
    FileSample files =
        keys.equals(bucketKeys)
            ? new FileSample.Bucket(sample.bucket() - 1, sample.count())
            : FileSample.ALL;
    Expression bucket =
        InternalFunctions.bucketOnceResolved(keys, Buckets.version(table), sample.count());
    return new Filter(
        new EqualTo(bucket, Expressions.literal(sample.bucket() - 1)),
        Plans.aliased(alias, new TableRelation(table, virtualColumns, files).toPlan()));
  }
}
