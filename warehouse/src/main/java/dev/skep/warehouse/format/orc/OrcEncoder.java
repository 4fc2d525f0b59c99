package dev.skep.warehouse.format.orc;

import dev.skep.api.type.Column;
import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.record.Encoder;
import dev.skep.warehouse.format.record.FormatSettings;
import dev.skep.warehouse.format.record.Kind;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.NanoTimes;
import dev.skep.warehouse.format.record.RecordWriter;
import dev.skep.warehouse.format.record.Times;
import dev.skep.warehouse.format.record.Values;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;

/** Writes ORC files as Hive 4 does: in UTC, and by default with ZLIB and the hybrid calendar. */
public final class OrcEncoder implements Encoder {
  private static final long serialVersionUID = 1;

  private static final long BATCH_BYTES = 4 << 20;

  private final Layout layout;
  private final CompressionKind compression;
  private final boolean proleptic;

  private interface Setter {
    void set(SpecializedGetters from, int at, int row);
  }

  public OrcEncoder(Layout layout) {
    this.layout = layout;
    proleptic = layout.get(FormatSettings.ORC_WRITES_PROLEPTIC);
    boolean given = layout.option(FormatSettings.ORC_CODEC.key()).isPresent();
    compression =
        CompressionKind.valueOf(
            layout
                .get(given ? FormatSettings.ORC_CODEC : FormatSettings.DEFAULT_ORC_CODEC)
                .toUpperCase(Locale.ROOT));
  }

  @Override
  public FileFactory prepare(Configuration conf) {
    TypeDescription schema = OrcTypes.struct(layout.columns());
    Configuration job = layout.jobConf(conf);
    job.set(FormatSettings.ORC_CODEC.key(), compression.name());
    // The library would look at a stripe's size only every 5,000 rows, however large they are.
    job.setIfUnset(OrcConf.ROWS_BETWEEN_CHECKS.getAttribute(), "1");
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(job)
            .setSchema(schema)
            .useUTCTimestamp(true)
            .setProlepticGregorian(proleptic);
    Batch batch = new Batch(schema.createRowBatchV2());
    return file -> {
      Writer writer = OrcFile.createWriter(file, options.clone());
      return new RecordWriter() {
        @Override
        public void write(InternalRow row) throws IOException {
          if (batch.add(row)) {
            batch.flush(writer);
          }
        }

        @Override
        public long bufferedBytes() {
          return writer.estimateMemory();
        }

        @Override
        public void close() throws IOException {
          try (writer) {
            batch.flush(writer);
          }
        }
      };
    };
  }

  private final class Batch {
    private final VectorizedRowBatch rows;
    private final Setter[] columns;
    private long bytes;

    Batch(VectorizedRowBatch rows) {
      this.rows = rows;
      this.columns = setters(layout.columns().stream().map(Column::type).toList(), rows.cols);
      rows.reset();
    }

    /** Returns whether the batch is now full. */
    boolean add(InternalRow row) {
      setFields(columns, row, rows.size);
      rows.size++;
      return rows.size == rows.getMaxSize() || bytes > BATCH_BYTES;
    }

    void flush(Writer writer) throws IOException {
      if (rows.size > 0) {
        writer.addRowBatch(rows);
      }
      rows.reset();
      bytes = 0;
    }

    private Setter[] setters(List<HiveType> types, ColumnVector... targets) {
      return IntStream.range(0, targets.length)
          .mapToObj(child -> setter(types.get(child), targets[child]))
          .toArray(Setter[]::new);
    }

    private void setFields(Setter[] fields, InternalRow from, int row) {
      for (int field = 0; field < fields.length; field++) {
        fields[field].set(from, field, row);
      }
    }

    private Setter setter(HiveType type, ColumnVector target) {
      Setter present = present(type, target);
      return (from, at, row) -> {
        if (from.isNullAt(at)) {
          target.noNulls = false;
          target.isNull[row] = true;
        } else {
          present.set(from, at, row);
        }
      };
    }

    private Setter present(HiveType type, ColumnVector target) {
      Kind kind = Kind.of(type);
      return switch (kind) {
        case BOOLEAN ->
            (from, at, row) ->
                ((LongColumnVector) target).vector[row] = from.getBoolean(at) ? 1 : 0;
        case VOID, TINYINT, SMALLINT, INT, BIGINT ->
            (from, at, row) ->
                ((LongColumnVector) target).vector[row] = Values.integral(from, at, kind);
        case DATE -> date((DateColumnVector) target);
        case FLOAT ->
            (from, at, row) -> ((DoubleColumnVector) target).vector[row] = from.getFloat(at);
        case DOUBLE ->
            (from, at, row) -> ((DoubleColumnVector) target).vector[row] = from.getDouble(at);
        case DECIMAL ->
            target instanceof Decimal64ColumnVector small
                ? (from, at, row) ->
                    small.vector[row] = Values.unscaled(from, at, (HiveType.DecimalOf) type)
                : (from, at, row) ->
                    ((DecimalColumnVector) target)
                        .set(row, HiveDecimal.create(Values.bigDecimal(from, at, type)));
        case TIMESTAMP -> timestamp((TimestampColumnVector) target);
        // The ORC library pads a CHAR.
        case STRING, CHAR, VARCHAR ->
            (from, at, row) -> setBytes(target, row, from.getUTF8String(at).getBytes());
        case BINARY -> (from, at, row) -> setBytes(target, row, from.getBinary(at));
        case UNION -> union(type, (UnionColumnVector) target);
        case ARRAY, MAP, STRUCT -> nested(Kind.children(type), target);
      };
    }

    private Setter date(DateColumnVector target) {
      target.setUsingProlepticCalendar(proleptic);
      return (from, at, row) ->
          target.vector[row] = proleptic ? from.getInt(at) : Times.dayToHybrid(from.getInt(at));
    }

    private Setter timestamp(TimestampColumnVector target) {
      target.setUsingProlepticCalendar(proleptic);
      LongUnaryOperator toStored = proleptic ? LongUnaryOperator.identity() : Times::microsToHybrid;
      return (from, at, row) ->
          target.set(row, NanoTimes.toSqlTimestamp(NanoTimes.at(from, at), toStored));
    }

    private void setBytes(ColumnVector target, int row, byte[] value) {
      ((BytesColumnVector) target).setVal(row, value);
      bytes += value.length;
    }

    private Setter union(HiveType type, UnionColumnVector target) {
      Setter[] alternatives = setters(Kind.children(type), target.fields);
      return (from, at, row) -> {
        Values.Tagged value = Values.tagged(from, at, type);
        target.tags[row] = value.tag();
        alternatives[value.tag()].set(value.row(), value.tag(), row);
      };
    }

    private Setter nested(List<HiveType> types, ColumnVector target) {
      if (target instanceof ListColumnVector list) {
        Setter[] element = setters(types, list.child);
        return (from, at, row) ->
            setEntries(list, row, new ColumnVector[] {list.child}, element, from.getArray(at));
      } else if (target instanceof MapColumnVector map) {
        ColumnVector[] children = {map.keys, map.values};
        Setter[] entry = setters(types, children);
        return (from, at, row) ->
            setEntries(
                map,
                row,
                children,
                entry,
                from.getMap(at).keyArray(),
                from.getMap(at).valueArray());
      }
      Setter[] fields = setters(types, ((StructColumnVector) target).fields);
      return (from, at, row) -> setFields(fields, from.getStruct(at, fields.length), row);
    }

    private void setEntries(
        MultiValuedColumnVector target,
        int row,
        ColumnVector[] children,
        Setter[] setters,
        ArrayData... parts) {
      int first = target.childCount;
      int size = parts[0].numElements();
      target.offsets[row] = first;
      target.lengths[row] = size;
      target.childCount += size;
      bytes += (long) Long.BYTES * size;
      for (int child = 0; child < children.length; child++) {
        if (children[child].isNull.length < target.childCount) {
          children[child].ensureSize(2 * target.childCount, true);
        }
        for (int entry = 0; entry < size; entry++) {
          setters[child].set(parts[child], entry, first + entry);
        }
      }
    }
  }
}
