package dev.skep.compiler.scan;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.none;
import static java.util.stream.Collectors.toSet;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.catalog.TableName;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.api.settings.Settings;
import dev.skep.api.type.Column;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.catalyst.SessionZone;
import dev.skep.compiler.catalyst.TimeParts;
import dev.skep.compiler.function.FunctionSettings;
import dev.skep.compiler.timestamp.DateComparisons;
import dev.skep.compiler.timestamp.SplitTimes;
import dev.skep.warehouse.catalog.KeyBound;
import dev.skep.warehouse.catalog.PartitionFilter;
import dev.skep.warehouse.format.FileFormats;
import dev.skep.warehouse.format.interop.Scala;
import dev.skep.warehouse.format.interop.TimeTypes;
import dev.skep.warehouse.format.read.FileGroup;
import dev.skep.warehouse.format.read.ScanCertainty;
import dev.skep.warehouse.format.read.ScanFormat;
import dev.skep.warehouse.format.read.VirtualColumn;
import dev.skep.warehouse.table.PartitionFiles;
import dev.skep.warehouse.table.Table;
import dev.skep.warehouse.tableformat.StatementTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.optimizer.CollapseProject$;
import org.apache.spark.sql.catalyst.optimizer.ColumnPruning$;
import org.apache.spark.sql.catalyst.optimizer.PushDownPredicates$;
import org.apache.spark.sql.catalyst.optimizer.PushProjectionThroughUnion$;
import org.apache.spark.sql.catalyst.optimizer.RemoveNoopOperators$;
import org.apache.spark.sql.catalyst.plans.logical.LeafNode;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SchemaPruning$;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/**
 * Replaces each table of an optimised plan by scans of its files, one for each format. It runs
 * after the optimiser so that it sees every filter that can reach the table.
 */
public final class ScanPlanner {
  /** Moves filters and column pruning below the conversions and unions that this class adds. */
  private static final List<Rule<LogicalPlan>> PUSH_DOWN =
      List.of(
          PushDownPredicates$.MODULE$,
          PushProjectionThroughUnion$.MODULE$,
          ColumnPruning$.MODULE$,
          CollapseProject$.MODULE$,
          RemoveNoopOperators$.MODULE$);

  /** Drops the parts of times that nothing uses. */
  private static final List<Rule<LogicalPlan>> PRUNE =
      List.of(ColumnPruning$.MODULE$, CollapseProject$.MODULE$, RemoveNoopOperators$.MODULE$);

  private static final int MAX_PASSES = 10;

  private final SparkSession spark;
  private final Settings settings;
  private final FileFormats formats;
  private final BucketCheck buckets;
  private final StatementTables tables;
  private final StatementMonitor monitor;

  // Equal scans must be the same object, or Spark cannot share the exchanges above them.
  private final Map<ReadKey, TableRead> reads = new LinkedHashMap<>();
  private final Map<ScanKey, List<HadoopFsRelation>> scans = new HashMap<>();

  private record ReadKey(TableName table, Set<Expression> partitionConditions) {}

  private record ScanKey(
      TableRead read,
      Set<VirtualColumn> virtualColumns,
      FilePruner files,
      ScanCertainty certainty) {}

  public ScanPlanner(
      SparkSession spark,
      Settings settings,
      FileFormats formats,
      BucketCheck buckets,
      StatementTables tables,
      StatementMonitor monitor) {
    this.spark = spark;
    this.settings = settings;
    this.formats = formats;
    this.buckets = buckets;
    this.tables = tables;
    this.monitor = monitor;
  }

  public List<TableRead> reads() {
    return List.copyOf(reads.values());
  }

  public LogicalPlan plan(LogicalPlan optimized) {
    LogicalPlan compared = DateComparisons.in(optimized);
    LogicalPlan scanned = replaceTables(compared, new PruningCandidates(compared, settings));
    return withoutUnusedFields(
        SplitTimes.appliesTo(scanned) ? settled(SplitTimes.in(scanned), PRUNE) : scanned);
  }

  private static LogicalPlan withoutUnusedFields(LogicalPlan plan) {
    return plan.exists(Plans::headsLongChain)
        ? Plans.mapChildren(plan, ScanPlanner::withoutUnusedFields)
        : SchemaPruning$.MODULE$.apply(plan);
  }

  /** Takes a table together with the projection and filter directly above it, as one unit. */
  private LogicalPlan replaceTables(LogicalPlan node, PruningCandidates candidates) {
    Optional<FilteredScan> match = FilteredScan.ofTable(node);
    if (match.isEmpty()) {
      return Plans.mapChildren(node, child -> replaceTables(child, candidates));
    }
    LogicalRelation table = match.get().relation();
    TableRelation relation = match.get().table();
    List<Expression> conditions = match.get().staticConditions();
    TableRead read = read(relation.table(), Plans.output(table), conditions);
    LogicalPlan scan =
        scan(relation, read, list(table.output()), conditions, candidates.of(match.get(), read));
    Plans.tableAlias(table)
        .ifPresent(alias -> Plans.nodes(scan).forEach(part -> Plans.noteTableAlias(part, alias)));
    LogicalPlan unit =
        node.transformUp(
            Scala.<LogicalPlan, LogicalRelation>rewrite(LogicalRelation.class, replaced -> scan));
    return scan instanceof LeafNode ? unit : settled(unit, PUSH_DOWN);
  }

  private static LogicalPlan settled(LogicalPlan input, List<Rule<LogicalPlan>> rules) {
    LogicalPlan plan = input;
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      LogicalPlan before = plan;
      for (Rule<LogicalPlan> rule : rules) {
        plan = rule.apply(plan);
      }
      if (plan.fastEquals(before)) {
        break;
      }
    }
    return plan;
  }

  private LogicalPlan scan(
      TableRelation relation,
      TableRead read,
      List<AttributeReference> output,
      List<Expression> conditions,
      ScanCertainty certainty) {
    List<Attribute> columns = List.copyOf(output);

    List<HadoopFsRelation> groups =
        scans.computeIfAbsent(
            new ScanKey(
                read,
                relation.virtualColumns(),
                FilePruner.of(relation, columns, conditions),
                certainty),
            key -> groups(read, key));
    List<LogicalPlan> parts = new ArrayList<>();
    for (HadoopFsRelation group : groups) {
      parts.add(
          converted(
              group,
              relation,
              parts.isEmpty()
                  ? output
                  : output.stream().map(AttributeReference::newInstance).toList()));
    }
    return parts.isEmpty() ? Plans.empty(output) : Plans.union(parts);
  }

  /** Lists the partitions that the conditions leave, once for the whole statement. */
  public TableRead read(Table table, List<Attribute> columns, List<Expression> conditions) {
    List<Attribute> keys = partitionKeys(table, columns);
    List<Expression> onKeys = onKeys(keys, conditions);
    return reads.computeIfAbsent(
        new ReadKey(
            table.name(),
            onKeys.stream().map(condition -> Expressions.bind(condition, keys)).collect(toSet())),
        key -> new TableRead(table, tables.open(table).scan(keyFilter(table, keys, onKeys))));
  }

  /** The partitions that {@link #read} would list. */
  public static PartitionFilter partitionFilter(
      Table table, List<Attribute> columns, List<Expression> conditions) {
    List<Attribute> keys = partitionKeys(table, columns);
    return keyFilter(table, keys, onKeys(keys, conditions));
  }

  private static List<Attribute> partitionKeys(Table table, List<Attribute> columns) {
    return columns.subList(columns.size() - table.partitionColumns().size(), columns.size());
  }

  private static List<Expression> onKeys(List<Attribute> keys, List<Expression> conditions) {
    return keys.isEmpty()
        ? List.of()
        : conditions.stream()
            .flatMap(condition -> Expressions.impliedOn(condition, keys).stream())
            .toList();
  }

  private static PartitionFilter keyFilter(
      Table table, List<Attribute> keys, List<Expression> conditions) {
    if (conditions.isEmpty()) {
      return PartitionFilter.ALL;
    }
    // A CHAR or VARCHAR value may be stored longer than a query reads it, so the catalog cannot
    // look it up by its text.
    List<KeyBound> bounds =
        keys.stream()
            .filter(key -> key.metadata().isEmpty())
            .flatMap(
                key ->
                    conditions.stream()
                        .flatMap(condition -> Comparisons.bound(condition, key).stream()))
            .toList();
    BasePredicate test =
        Predicate.createInterpreted(
            Expressions.bind(Expressions.balanced(conditions, And::new), keys));
    PartitionRowReader values = new PartitionRowReader(table.partitionColumns());
    return new PartitionFilter(
        bounds,
        partition -> {
          CurrentStatement.checkpoint();
          return test.eval(values.row(partition));
        });
  }

  private List<HadoopFsRelation> groups(TableRead read, ScanKey key) {
    Table table = read.table();
    List<PartitionFiles> chosen = key.files().apply(read.snapshot().partitions(), buckets);
    if (key.files().buckets() != null) {
      monitor.info(
          "Bucket pruning: %d of %d files of %s"
              .formatted(fileCount(chosen), fileCount(read.snapshot().partitions()), table.name()));
    }
    List<HadoopFsRelation> relations = new ArrayList<>();
    for (FileGroup group :
        formats.group(table, chosen, key.virtualColumns(), settings, key.certainty())) {
      ScanFormat format = group.format();
      TableFileIndex index =
          new TableFileIndex(
              table,
              read.snapshot(),
              group,
              key.files().sample(),
              ReaderFilters.of(format, settings),
              formats,
              buckets);
      relations.add(
          new HadoopFsRelation(
              index,
              index.partitionSchema(),
              format.dataSchema(),
              none(),
              format.fileFormat(),
              Scala.map(format.options()),
              spark));
    }
    return relations;
  }

  private static int fileCount(List<PartitionFiles> partitions) {
    return partitions.stream().mapToInt(partition -> partition.files().size()).sum();
  }

  /**
   * Builds a scan that returns the table's columns, renaming and converting the files' own where
   * they differ.
   */
  private LogicalPlan converted(
      HadoopFsRelation files, TableRelation relation, List<AttributeReference> output) {
    List<StructField> fields = new ArrayList<>(List.of(files.dataSchema().fields()));
    fields.addAll(List.of(files.partitionSchema().fields()));
    List<Column> declared = relation.columns();
    List<AttributeReference> read =
        new ArrayList<>(fields.stream().map(ScanPlanner::withoutMetadata).toList());
    List<Expression> columns = new ArrayList<>(output);
    int index = 0;
    for (int position = 0; position < read.size(); position++) {
      AttributeReference own = read.get(position);
      if (TimeTypes.timeColumn(own.name()).isPresent()) {
        continue;
      }
      AttributeReference wanted = output.get(index);
      boolean isPartitionKey = position >= files.dataSchema().length();
      Expression value =
          isPartitionKey
              ? joined(own, read)
              : ChangedTypes.asDeclared(joined(own, read), declared.get(index).type());
      if (value.equals(own) && own.name().equals(wanted.name())) {
        read.set(position, wanted);
      } else {
        columns.set(index, Expressions.standingFor(wanted, value));
      }
      index++;
    }
    LogicalPlan scan = Plans.relation(files, read);
    return read.equals(output)
        ? scan
        : new SessionZone(settings.get(FunctionSettings.TIME_ZONE))
            .apply(Plans.project(columns, scan));
  }

  private static AttributeReference withoutMetadata(StructField field) {
    return Expressions.attribute(DataTypes.createStructField(field.name(), field.dataType(), true));
  }

  /** The value of a scan's column. A time is joined with its nanoseconds, if the scan has any. */
  private static Expression joined(Attribute column, List<AttributeReference> all) {
    if (!TimeTypes.isMicros(column.dataType())) {
      return column;
    }
    return all.stream()
        .filter(other -> other.name().equals(TimeTypes.nanosColumn(column.name())))
        .findFirst()
        .map(nanos -> new TimeParts(column, nanos).whole())
        .orElseGet(() -> TimeParts.fromMicros(column));
  }
}
