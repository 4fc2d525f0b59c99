package dev.skep.warehouse.format.orc;

import dev.skep.warehouse.format.record.LargeRows;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.SchemaEvolution;

/**
 * What reading some columns of an ORC file takes, by the statistics in its footer.
 *
 * @param rowBytes the mean decoded size of those columns in a row
 * @param stripeBytes about what they take of the largest stripe
 */
record OrcSizes(long rowBytes, long stripeBytes) {
  static OrcSizes of(Reader file, Reader.Options options) {
    boolean[] included =
        new SchemaEvolution(file.getSchema(), options.getSchema(), options).getFileIncluded();
    List<OrcProto.ColumnStatistics> columns = file.getFileTail().getFooter().getStatisticsList();
    double read = 0;
    double all = 1;
    for (int id = 0; id < columns.size(); id++) {
      OrcProto.ColumnStatistics column = columns.get(id);
      long bytes =
          Long.BYTES * column.getNumberOfValues()
              + column.getStringStatistics().getSum()
              + column.getBinaryStatistics().getSum();
      all += bytes;
      read += id < included.length && included[id] ? bytes : 0;
    }
    long stripe =
        file.getStripes().stream().mapToLong(StripeInformation::getDataLength).max().orElse(0);
    return new OrcSizes(
        (long) (read / Math.max(1, file.getNumberOfRows())), (long) (stripe * read / all));
  }

  void admit() {
    LargeRows.admit(rowBytes);
    LargeRows.admitBlock(stripeBytes);
  }

  int batchRows() {
    return (int)
        Math.max(
            1, Math.min(VectorizedRowBatch.DEFAULT_SIZE, LargeRows.BATCH_BYTES / (rowBytes + 1)));
  }
}
