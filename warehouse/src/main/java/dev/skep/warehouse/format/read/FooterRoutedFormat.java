package dev.skep.warehouse.format.read;

import dev.skep.warehouse.format.FileFormatKind;
import dev.skep.warehouse.format.Footers;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.collection.Iterator;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/**
 * Chooses the reader of an ORC or Parquet file in the task that reads it, so that a file which is
 * pruned at run time is never opened. Spark's vectorised reader takes the files that it reads as
 * Hive does, and Skep's the others.
 *
 * @param usual Spark's own format, which gets the file format's usual options
 */
record FooterRoutedFormat(LayoutReader scan, FileFormat usual) implements WrappingFormat {
  @Override
  public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
      SparkSession spark,
      StructType dataSchema,
      StructType partitionSchema,
      StructType required,
      Seq<Filter> filters,
      Map<String, String> options,
      Configuration conf) {
    SkepFileFormat.FileOpener own =
        new SkepFileFormat(scan)
            .buildReaderWithPartitionValues(
                spark, dataSchema, partitionSchema, required, filters, options, conf);
    return own.wholeBatches()
        ? new Router(
            own,
            usual.buildReaderWithPartitionValues(
                spark, dataSchema, partitionSchema, required, filters, options, conf))
        : own;
  }

  private record Router(
      SkepFileFormat.FileOpener own, Function1<PartitionedFile, Iterator<InternalRow>> sparks)
      implements Function1<PartitionedFile, Iterator<InternalRow>>, Serializable {
    @Override
    public Iterator<InternalRow> apply(PartitionedFile file) {
      FileFormatKind formatKind = FileFormatKind.of(own.scan().layout().format());
      // A file whose footer cannot be read goes to Skep's reader, which reports what is wrong with
      // it.
      boolean isUsual =
          Footers.of(formatKind, SkepFileFormat.dataFile(file), own.conf().value().value())
              .filter(footer -> !footer.hasLargeValues())
              .flatMap(footer -> own.scan().sparkOptions(footer.shape()))
              .filter(formatKind.usualSparkOptions()::equals)
              .isPresent();
      return (isUsual ? sparks : own).apply(file);
    }
  }
}
