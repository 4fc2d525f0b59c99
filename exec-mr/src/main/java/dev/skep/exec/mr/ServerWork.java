package dev.skep.exec.mr;

import static java.util.stream.Collectors.groupingBy;

import dev.skep.api.runtime.Computation;
import dev.skep.compiler.engine.Execution;
import dev.skep.compiler.engine.TaskOutput;
import dev.skep.compiler.explain.TableNodes;
import dev.skep.compiler.join.BucketJoin;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.exec.mr.operator.HashTable;
import dev.skep.exec.mr.operator.Operator;
import dev.skep.exec.mr.operator.Rows;
import dev.skep.exec.mr.operator.Task;
import dev.skep.exec.mr.plan.Branch;
import dev.skep.exec.mr.plan.Dataset;
import dev.skep.exec.mr.plan.HashTableBuild;
import dev.skep.exec.mr.plan.Origin;
import dev.skep.exec.mr.plan.PlanSettings;
import dev.skep.exec.mr.plan.Stage;
import dev.skep.exec.mr.plan.SubqueryRun;
import dev.skep.exec.mr.task.RowFiles;
import dev.skep.exec.mr.task.ScratchFiles;
import dev.skep.exec.mr.task.SourceSplit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * What the server does between jobs: it reads small inputs, builds hash tables and prunes
 * partitions.
 */
record ServerWork(Execution execution, IntermediateResults intermediates, RunMetrics metrics)
    implements Task.Host {
  /** Runs a stage that has no shuffle. */
  void run(Stage stage, Path directory) {
    try (Task task = newTask();
        TaskOutput.Writer writer = new RowFiles(directory).open(0, 1, 0, conf())) {
      for (Branch branch : stage.branches()) {
        // A copy, as any task gets, since Hive's functions keep state and stages may run at once.
        List<Operator> operators =
            SerializationUtils.clone(new ArrayList<>(metrics.operators(branch)));
        Operator.openAll(
                operators, SourceSplit.read(sourceSplits(branch.origin()).iterator(), task), task)
            .forEach(writer::write);
      }
      intermediates.put(stage, List.of(writer.finish()));
      metrics.add(task.rowCounts());
    }
  }

  void run(SubqueryRun subquery) {
    try (Task task = newTask()) {
      subquery.complete(read(subquery.rows(), task));
    }
  }

  /** Returns false if the table would outgrow its memory limit. */
  boolean build(HashTableBuild build, Path directory) {
    try (Task task = newTask()) {
      Optional<HashTable> table =
          HashTable.build(
              read(build.rows(), task),
              build.rows().width(),
              task.projection(build.keys()),
              Math.toIntExact(execution.settings().get(PlanSettings.HASH_TABLE_MEMORY)),
              task.reserve("a map join"));
      table.ifPresent(
          built -> {
            Path file = new Path(directory, build.name());
            ScratchFiles.write(file, built, conf());
            intermediates.put(build, file);
          });
      return table.isPresent();
    }
  }

  /** What there is to read for an origin that is no shuffle, once all that it needs is finished. */
  List<SourceSplit> sourceSplits(Origin origin) {
    if (origin instanceof Origin.Scan scan) {
      return sourceSplits(scan);
    } else if (origin instanceof Origin.Buckets buckets) {
      Map<Integer, List<SourceSplit>> streamed = byGroup(buckets.streamed(), buckets.groups());
      Map<Integer, List<SourceSplit>> held = byGroup(buckets.held(), buckets.groups());
      // A group with one side alone is read too, since its rows may belong in another.
      return IntStream.range(0, buckets.groups())
          .filter(group -> streamed.containsKey(group) || held.containsKey(group))
          .<SourceSplit>mapToObj(
              group ->
                  new SourceSplit.OfBuckets(
                      group,
                      streamed.getOrDefault(group, List.of()),
                      held.getOrDefault(group, List.of())))
          .toList();
    }
    return origin instanceof Origin.Stored stored
        ? sourceSplits(stored.dataset())
        : List.of(new SourceSplit.Constant(((Origin.Constant) origin).rows()));
  }

  private Map<Integer, List<SourceSplit>> byGroup(Origin.BucketInput input, int groups) {
    return sourceSplits(input.branch().origin()).stream()
        .collect(
            groupingBy(
                sourceSplit ->
                    sourceSplit instanceof SourceSplit.OfBuckets joined
                        ? joined.group()
                        : BucketJoin.groupOf(
                            ((SourceSplit.InFile) sourceSplit).range().file().path(), groups)));
  }

  private List<SourceSplit> sourceSplits(Dataset dataset) {
    return intermediates.of(dataset).stream()
        .map(written -> RowFiles.sourceSplit(written, dataset.width(), conf()))
        .toList();
  }

  private Rows read(Dataset dataset, Task task) {
    return SourceSplit.read(sourceSplits(dataset).iterator(), task);
  }

  private List<SourceSplit> sourceSplits(Origin.Scan scan) {
    TableFileIndex index = scan.index();
    List<InternalRow> values = index.partitionRows();
    List<Integer> chosen = index.passing(scan.condition());
    for (Origin.Pruning pruning : scan.prunings()) {
      chosen = joinable(chosen, values, pruning);
    }
    index.logPruned(Set.copyOf(chosen), scan.columns().partitionColumns(), execution.monitor());
    index.logRead(chosen.size(), execution.monitor());
    List<SourceSplit> sourceSplits =
        chosen.stream()
            .flatMap(index::files)
            .<SourceSplit>map(
                file ->
                    new SourceSplit.OfTable(
                        file.format().reader(),
                        scan.columns().request(),
                        file.keys(),
                        SourceSplit.Range.whole(file.file())))
            .toList();
    metrics.noteRead(scan, new TableNodes.Read(chosen.size(), sourceSplits.size()));
    return sourceSplits;
  }

  /** Holds the partitions' keys rather than the source's, which may be any number. */
  private List<Integer> joinable(
      List<Integer> partitions, List<InternalRow> values, Origin.Pruning pruning) {
    try (Task task = newTask()) {
      UnsafeProjection partitionKey = task.projection(List.of(pruning.partitionKey()));
      UnsafeProjection sourceKey = task.projection(List.of(pruning.sourceKey()));
      Set<UnsafeRow> unmatched = new HashSet<>();
      partitions.forEach(
          partition -> unmatched.add(partitionKey.apply(values.get(partition)).copy()));
      read(pruning.source(), task)
          .forEach(
              row -> {
                UnsafeRow key = sourceKey.apply(row);
                if (!key.anyNull()) {
                  unmatched.remove(key);
                }
              });
      return partitions.stream()
          .filter(partition -> !unmatched.contains(partitionKey.apply(values.get(partition))))
          .toList();
    }
  }

  private Task newTask() {
    Task task = new Task(0, execution.settings().get(PlanSettings.OPERATOR_MEMORY), this);
    task.onClose(Computation.begin()::close);
    return task;
  }

  @Override
  public Configuration conf() {
    return execution.hadoopConf();
  }

  @Override
  public void heartbeat() {
    execution.monitor().cancellation().throwIfCancelled();
  }

  @Override
  public HashTable hashTable(String name) {
    return ScratchFiles.read(intermediates.hashTable(name), HashTable.class, conf());
  }

  @Override
  public java.nio.file.Path spillFile() {
    throw new IllegalStateException("No operator that spills is placed in the server");
  }

  @Override
  public boolean isInContainer() {
    return false;
  }
}
