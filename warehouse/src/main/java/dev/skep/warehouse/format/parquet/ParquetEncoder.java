package dev.skep.warehouse.format.parquet;

import dev.skep.warehouse.format.record.Encoder;
import dev.skep.warehouse.format.record.FormatSettings;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.RecordWriter;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Writes Parquet files. As in Hive, they are uncompressed unless the table or session says
 * otherwise.
 */
public final class ParquetEncoder implements Encoder {
  private static final long serialVersionUID = 1;

  private final Layout layout;
  private final CompressionCodecName compression;

  public ParquetEncoder(Layout layout) {
    this.layout = layout;
    compression = CompressionCodecName.fromConf(layout.get(FormatSettings.PARQUET_CODEC));
  }

  @Override
  public FileFactory prepare(Configuration conf) {
    Configuration job = layout.jobConf(conf);
    HiveWriteSupport support = new HiveWriteSupport(layout.columns(), layout.settings());
    long rowGroupBytes = ParquetOutputFormat.getLongBlockSize(job);
    return file -> {
      ParquetWriter<InternalRow> writer =
          new Builder(file, support)
              .withConf(job)
              .withCompressionCodec(compression)
              .withRowGroupSize(rowGroupBytes)
              // By default 100 rows are taken before any size is looked at.
              .withMinRowCountForPageSizeCheck(1)
              .withPageSize(ParquetOutputFormat.getPageSize(job))
              .withDictionaryEncoding(ParquetOutputFormat.getEnableDictionary(job))
              .build();
      return new RecordWriter() {
        @Override
        public void write(InternalRow row) throws IOException {
          writer.write(row);
        }

        @Override
        public long bufferedBytes() {
          return Math.min(rowGroupBytes, writer.getDataSize());
        }

        @Override
        public void close() throws IOException {
          writer.close();
        }
      };
    };
  }

  private static final class Builder extends ParquetWriter.Builder<InternalRow, Builder> {
    private final HiveWriteSupport support;

    Builder(Path file, HiveWriteSupport support) {
      super(file);
      this.support = support;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<InternalRow> getWriteSupport(Configuration conf) {
      return support;
    }
  }
}
