package dev.skep.warehouse.format.orc;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.SchemaEvolution;

/**
 * Has the ORC library decode decimals of up to 18 digits as longs, which is several times faster.
 */
final class ShortDecimals {
  private ShortDecimals() {}

  /**
   * The library neither converts nor checks decimals that it decodes as longs. So a column is read
   * this way only if it has the file's own type, and its minimum and maximum fit that type.
   */
  static VectorizedRowBatch batch(Reader file, Reader.Options options, int rows) {
    TypeDescription schema = options.getSchema();
    SchemaEvolution evolution = new SchemaEvolution(file.getSchema(), schema, options);
    List<OrcProto.ColumnStatistics> statistics = file.getFileTail().getFooter().getStatisticsList();
    VectorizedRowBatch batch = schema.createRowBatch(rows);
    boolean hasColumns = schema.getCategory() == TypeDescription.Category.STRUCT;
    for (int column = 0; hasColumns && column < batch.numCols; column++) {
      TypeDescription wanted = schema.getChildren().get(column);
      TypeDescription stored = evolution.getFileType(wanted);
      if (wanted.getPrecision() <= TypeDescription.MAX_DECIMAL64_PRECISION
          && wanted.equals(stored, false)
          && stored.getId() < statistics.size()
          && fits(statistics.get(stored.getId()).getDecimalStatistics(), wanted)) {
        batch.cols[column] =
            new Decimal64ColumnVector(batch.getMaxSize(), wanted.getPrecision(), wanted.getScale());
      }
    }
    return batch;
  }

  static boolean areIn(VectorizedRowBatch batch) {
    return Arrays.stream(batch.cols).anyMatch(Decimal64ColumnVector.class::isInstance);
  }

  private static boolean fits(OrcProto.DecimalStatistics range, TypeDescription type) {
    return Stream.of(range.getMinimum(), range.getMaximum())
        .map(HiveDecimal::create)
        .allMatch(
            bound ->
                HiveDecimal.enforcePrecisionScale(bound, type.getPrecision(), type.getScale())
                    != null);
  }
}
