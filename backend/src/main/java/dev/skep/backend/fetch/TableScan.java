package dev.skep.backend.fetch;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.optional;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.warehouse.format.RowReader;
import dev.skep.warehouse.table.PartitionFiles;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A scan with the filter and projection directly above it, which decide the columns that it reads.
 */
record TableScan(
    @Nullable Project project,
    @Nullable Filter filter,
    LogicalPlan relation,
    TableFileIndex index,
    Execution execution) {

  static Optional<TableScan> of(LogicalPlan node, Execution execution) {
    Project project = node instanceof Project top ? top : null;
    LogicalPlan below = project == null ? node : project.child();
    Filter filter = below instanceof Filter middle ? middle : null;
    LogicalPlan relation = filter == null ? below : filter.child();
    return TableFileIndex.of(relation)
        .map(index -> new TableScan(project, filter, relation, index, execution));
  }

  RowReader open(Evaluators evaluators) {
    List<Attribute> all = Plans.output(relation);
    int storedCount = all.size() - index.partitionSchema().size();
    List<Attribute> stored = all.subList(0, storedCount).stream().filter(this::isNeeded).toList();
    List<Attribute> columns =
        Stream.concat(stored.stream(), all.subList(storedCount, all.size()).stream()).toList();
    Supplier<RowReader> filtered =
        () ->
            filter == null
                ? files(stored)
                : RowPipeline.apply(filter, columns, () -> files(stored), evaluators);
    return project == null
        ? filtered.get()
        : RowPipeline.apply(project, columns, filtered, evaluators);
  }

  private boolean isNeeded(Attribute column) {
    return project == null
        || project.references().contains(column)
        || (filter != null && filter.references().contains(column));
  }

  private RowReader files(List<Attribute> stored) {
    StructType required = DataTypeUtils.fromAttributes(seq(stored));
    List<org.apache.spark.sql.sources.Filter> hints =
        filter == null
            ? List.of()
            : Expressions.conjuncts(filter.condition()).stream()
                .filter(
                    condition ->
                        condition.deterministic()
                            && stored.containsAll(list(condition.references())))
                .flatMap(
                    condition ->
                        optional(DataSourceStrategy$.MODULE$.translateFilter(condition, false))
                            .stream())
                .toList();
    List<PartitionFiles> partitions = index.group().partitions();
    AtomicInteger opened = new AtomicInteger();
    RowReader rows =
        new Concatenation<>(
            partitions.iterator(),
            partition -> {
              JoinedRow withKeys =
                  new JoinedRow().withRight(index.partitionRows().get(opened.getAndIncrement()));
              RowReader files =
                  new Concatenation<>(
                      partition.files().iterator(),
                      file ->
                          index
                              .group()
                              .format()
                              .reader()
                              .open(
                                  file, 0, file.length(), required, hints, execution.hadoopConf()));
              return Stage.mapping(
                  files,
                  row -> {
                    execution.monitor().cancellation().throwIfCancelled();
                    return withKeys.withLeft(row);
                  });
            });
    return new Stage(
        rows::next,
        () -> {
          rows.close();
          index.logRead(opened.get(), execution.monitor());
        });
  }
}
