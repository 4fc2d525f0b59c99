package dev.skep.backend.fetch;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.api.runtime.CurrentStatement;
import dev.skep.compiler.engine.Concatenation;
import dev.skep.compiler.engine.ReadCounter;
import dev.skep.compiler.engine.ReaderStage;
import dev.skep.compiler.explain.TableNodes;
import dev.skep.compiler.scan.FilteredScan;
import dev.skep.compiler.scan.ScanColumns;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.warehouse.format.read.RowReader;
import dev.skep.warehouse.table.DataFile;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;

/**
 * A scan with the filter and projection directly above it, which decide the columns that it reads.
 */
record FetchScan(
    FilteredScan match, TableFileIndex index, Configuration hadoopConf, StatementMonitor monitor) {

  static Optional<FetchScan> of(
      LogicalPlan node, Configuration hadoopConf, StatementMonitor monitor) {
    return FilteredScan.of(node)
        .filter(match -> match.filters().size() <= 1)
        .flatMap(
            match ->
                TableFileIndex.of(match.relation())
                    .map(index -> new FetchScan(match, index, hadoopConf, monitor)));
  }

  @Nullable Filter filter() {
    return match.filters().isEmpty() ? null : match.filters().get(0);
  }

  RowReader open(Evaluators evaluators, FetchMetrics metrics) {
    Filter filter = filter();
    Project project = match.project();
    ScanColumns read = ScanColumns.of(match);
    List<Attribute> columns = read.columns();
    Supplier<RowReader> stored =
        () -> metrics.counted(match.relation(), files(read.request(), metrics));
    Supplier<RowReader> filtered =
        filter == null
            ? stored
            : () -> metrics.counted(filter, RowPipeline.apply(filter, columns, stored, evaluators));
    return project == null
        ? filtered.get()
        : RowPipeline.apply(project, columns, filtered, evaluators);
  }

  private RowReader files(ScanColumns.Request request, FetchMetrics metrics) {
    AtomicInteger opened = new AtomicInteger();
    AtomicInteger openedFiles = new AtomicInteger();
    ReadCounter counter = new ReadCounter();
    RowReader rows =
        new Concatenation<>(
            index.files().iterator(),
            next -> {
              opened.set(next.partition() + 1);
              openedFiles.incrementAndGet();
              DataFile file = next.file();
              JoinedRow withKeys = new JoinedRow().withRight(next.keys());
              return ReaderStage.mapping(
                  counter.rows(
                      () ->
                          next.format()
                              .reader()
                              .open(
                                  file,
                                  0,
                                  file.length(),
                                  request.required(),
                                  request.hints(),
                                  hadoopConf)),
                  row -> {
                    CurrentStatement.checkpoint();
                    return withKeys.withLeft(row);
                  });
            });
    return new ReaderStage(
        rows::next,
        () -> {
          rows.close();
          counter.close();
          metrics.noteRead(match.relation(), new TableNodes.Read(opened.get(), openedFiles.get()));
          index.logRead(opened.get(), monitor);
        });
  }
}
