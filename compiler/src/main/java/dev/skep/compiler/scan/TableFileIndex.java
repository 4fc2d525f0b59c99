package dev.skep.compiler.scan;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;
import static dev.skep.warehouse.format.interop.Scala.seqOf;

import dev.skep.api.backend.StatementMonitor;
import dev.skep.compiler.catalyst.Expressions;
import dev.skep.compiler.catalyst.Plans;
import dev.skep.warehouse.format.FileGroup;
import dev.skep.warehouse.format.interop.SparkTypes;
import dev.skep.warehouse.table.PartitionFiles;
import dev.skep.warehouse.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;

/** The files of one format that are left of a table after static pruning. It never lists again. */
public final class TableFileIndex implements FileIndex {
  private final Table table;
  private final int totalPartitions;
  private final FileGroup group;
  private final List<InternalRow> partitionRows;
  private final long sizeInBytes;

  TableFileIndex(Table table, int totalPartitions, FileGroup group) {
    this.table = table;
    this.totalPartitions = totalPartitions;
    this.group = group;
    PartitionValues values = new PartitionValues(table.partitionColumns());
    this.partitionRows =
        group.partitions().stream().map(files -> values.row(files.partition().values())).toList();
    this.sizeInBytes = group.partitions().stream().mapToLong(PartitionFiles::sizeInBytes).sum();
  }

  /** The index that the node scans, if it is a scan. */
  public static Optional<TableFileIndex> of(LogicalPlan node) {
    return node instanceof LogicalRelation scan
            && scan.relation() instanceof HadoopFsRelation files
            && files.location() instanceof TableFileIndex index
        ? Optional.of(index)
        : Optional.empty();
  }

  /** The size of all the files that the plan scans. */
  public static long bytesUnder(LogicalPlan plan) {
    return Plans.nodes(plan)
        .flatMap(node -> of(node).stream())
        .mapToLong(TableFileIndex::sizeInBytes)
        .sum();
  }

  public Table table() {
    return table;
  }

  public FileGroup group() {
    return group;
  }

  /** The typed values of the group's partitions, in the group's order. */
  public List<InternalRow> partitionRows() {
    return partitionRows;
  }

  /** Tells the operation log how many partitions were left once all pruning was done. */
  public void logRead(long partitionsRead, StatementMonitor monitor) {
    if (table.isPartitioned()) {
      monitor.info(
          "Read %d of %d partitions of %s (%d left after static pruning)"
              .formatted(partitionsRead, totalPartitions, table.name(), partitionRows.size()));
    }
  }

  /** Spark does not check the partition filters again, so they must be applied exactly. */
  @Override
  public Seq<PartitionDirectory> listFiles(
      Seq<Expression> partitionFilters, Seq<Expression> dataFilters) {
    StructType schema = partitionSchema();
    Expression condition =
        list(partitionFilters).stream().reduce(And::new).orElse(Literal.TrueLiteral());
    BasePredicate test =
        Predicate.createInterpreted(
            Expressions.substitute(
                condition,
                column ->
                    new BoundReference(schema.fieldIndex(column.name()), column.dataType(), true)));
    List<PartitionDirectory> directories = new ArrayList<>();
    for (int index = 0; index < partitionRows.size(); index++) {
      if (test.eval(partitionRows.get(index))) {
        FileStatus[] files =
            group.partitions().get(index).files().stream()
                .map(
                    file ->
                        new FileStatus(
                            file.length(), false, 0, 0, file.modifiedMillis(), file.path()))
                .toArray(FileStatus[]::new);
        directories.add(PartitionDirectory.apply(partitionRows.get(index), files));
      }
    }
    return seq(directories);
  }

  @Override
  public Seq<Path> rootPaths() {
    return seqOf(table.storage().path());
  }

  @Override
  public String[] inputFiles() {
    return group.partitions().stream()
        .flatMap(partition -> partition.files().stream())
        .map(file -> file.path().toString())
        .toArray(String[]::new);
  }

  @Override
  public void refresh() {}

  @Override
  public long sizeInBytes() {
    return sizeInBytes;
  }

  @Override
  public StructType partitionSchema() {
    return SparkTypes.schema(table.partitionColumns());
  }

  @Override
  public String toString() {
    return table.name().toString();
  }
}
