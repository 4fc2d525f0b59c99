package dev.skep.backend.fetch;

import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.ReadCounter;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.scan.ScanColumns;
import dev.skep.compiler.scan.ScanFile;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.warehouse.format.read.ColumnBatches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scan that only filters rows and selects columns. It hands whole column batches to the
 * output, which is faster than passing each row.
 */
record ColumnCopy(FetchScan scan, List<Attribute> wanted) {
  static Optional<ColumnCopy> of(LogicalPlan query, Execution execution) {
    return FetchScan.of(query, execution.hadoopConf(), execution.monitor())
        .flatMap(
            scan -> {
              List<Expression> columns =
                  scan.match().project() == null
                      ? List.copyOf(Plans.output(query))
                      : Plans.columns(scan.match().project());
              List<Attribute> stored =
                  columns.stream()
                      .map(column -> column instanceof Alias alias ? alias.child() : column)
                      .filter(Attribute.class::isInstance)
                      .map(Attribute.class::cast)
                      .toList();
              return stored.size() == columns.size()
                  ? Optional.of(new ColumnCopy(scan, stored))
                  : Optional.empty();
            });
  }

  void into(TaskOutput.Writer writer, Evaluators evaluators) {
    ScanColumns read = ScanColumns.of(scan.match());
    Filter filter = scan.filter();
    BasePredicate test =
        filter == null ? null : evaluators.predicate(filter.condition(), read.columns());
    List<ExprId> order = read.columns().stream().map(Attribute::exprId).toList();
    TableFileIndex index = scan.index();
    for (ScanFile file : index.files().toList()) {
      try (ReadCounter counter = new ReadCounter();
          ColumnBatches batches =
              counter.open(
                  () ->
                      file.format()
                          .batches(
                              file.file(),
                              read.request().required(),
                              read.request().hints(),
                              scan.hadoopConf()))) {
        List<ColumnVector> vectors = new ArrayList<>(batches.columns());
        vectors.addAll(ColumnBatches.constants(index.partitionSchema(), file.keys()));
        copy(
            batches,
            counter,
            batchOf(vectors.stream()),
            test,
            batchOf(wanted.stream().map(column -> vectors.get(order.indexOf(column.exprId())))),
            writer);
      }
    }
    index.logRead(index.partitionCount(), scan.monitor());
  }

  /**
   * The batches {@code all} and {@code chosen} are views of the vectors that the source refills on
   * each read.
   */
  private void copy(
      ColumnBatches source,
      ReadCounter counter,
      ColumnarBatch all,
      @Nullable BasePredicate test,
      ColumnarBatch chosen,
      TaskOutput.Writer writer) {
    for (int count = source.read(); count > 0; count = source.read()) {
      counter.countBatch(count);
      all.setNumRows(count);
      chosen.setNumRows(count);
      int[] rows = new int[count];
      int kept = 0;
      for (int row = 0; row < count; row++) {
        CurrentStatement.checkpoint();
        if (test == null || test.eval(all.getRow(row))) {
          rows[kept++] = row;
        }
      }
      writer.write(chosen, Arrays.copyOf(rows, kept));
    }
  }

  private static ColumnarBatch batchOf(Stream<ColumnVector> vectors) {
    return new ColumnarBatch(vectors.toArray(ColumnVector[]::new));
  }
}
