package dev.skep.exec.spark.plan;

import static dev.skep.warehouse.format.interop.Scala.list;
import static dev.skep.warehouse.format.interop.Scala.seq;

import dev.skep.api.catalog.TableName;
import dev.skep.compiler.scan.ReaderFilters;
import dev.skep.compiler.scan.TableFileIndex;
import dev.skep.warehouse.format.interop.Scala;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy$;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Plans scans as Spark does, but gives their readers, and so Comet's too, only the conditions that
 * {@link ReaderFilters} allows. The filter above a scan keeps them all. Each scan is given its
 * table's name, which Spark then reports with its stage.
 */
final class ScanStrategy extends SparkStrategy {
  @Override
  public Seq<SparkPlan> apply(LogicalPlan plan) {
    return seq(
        Scala.<SparkPlan>list(FileSourceStrategy$.MODULE$.apply(plan)).stream()
            .map(
                planned ->
                    planned.transformUp(
                        Scala.<SparkPlan, FileSourceScanExec>rewrite(
                            FileSourceScanExec.class, ScanStrategy::withSoundFilters)))
            .toList());
  }

  private static SparkPlan withSoundFilters(FileSourceScanExec scan) {
    if (!(scan.relation().location() instanceof TableFileIndex index)) {
      return scan;
    }
    TableName name = index.table().name();
    return new FileSourceScanExec(
        scan.relation(),
        scan.stream(),
        scan.output(),
        scan.requiredSchema(),
        scan.partitionFilters(),
        scan.optionalBucketSet(),
        scan.optionalNumCoalescedBuckets(),
        seq(index.readerFilters().pushed(list(scan.dataFilters()))),
        Option.apply(new TableIdentifier(name.table(), Option.apply(name.database()))),
        scan.disableBucketedScan());
  }
}
