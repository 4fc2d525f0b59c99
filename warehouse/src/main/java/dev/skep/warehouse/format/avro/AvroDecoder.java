package dev.skep.warehouse.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.api.type.HiveType;
import dev.skep.warehouse.format.interop.SparkTypes;
import dev.skep.warehouse.format.record.Decoder;
import dev.skep.warehouse.format.record.FormatSettings;
import dev.skep.warehouse.format.record.Kind;
import dev.skep.warehouse.format.record.LargeRows;
import dev.skep.warehouse.format.record.Layout;
import dev.skep.warehouse.format.record.NanoTimes;
import dev.skep.warehouse.format.record.ObjectAppender;
import dev.skep.warehouse.format.record.Records;
import dev.skep.warehouse.format.record.Split;
import dev.skep.warehouse.format.record.Times;
import dev.skep.warehouse.format.record.Values;
import dev.skep.warehouse.format.record.Vectors;
import dev.skep.warehouse.format.record.WriterClock;
import dev.skep.warehouse.format.text.FieldParser;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.mapred.FsInput;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/** Reads Avro files of any earlier schema by the table's. The layout must be resolved. */
public record AvroDecoder(Layout layout) implements Decoder {

  /**
   * Avro would make each string an object of whatever class the schema's {@code java-class} names.
   */
  private static GenericData withoutClasses() {
    GenericData model = new GenericData();
    model.getFastReaderBuilder().withClassPropEnabled(false).withKeyClassEnabled(false);
    return model;
  }

  @Override
  public Records open(Split split, int[] columns, List<Filter> hints, Configuration conf)
      throws IOException {
    FsInput input = new FsInput(split.path(), conf);
    try {
      GenericDatumReader<GenericRecord> records =
          new GenericDatumReader<>(null, null, withoutClasses());
      DataFileReader<GenericRecord> file = new DataFileReader<>(input, records);
      Schema schema = AvroSchemas.forReading(layout, file.getSchema());
      records.setExpected(schema);
      WriterClock clock =
          new WriterClock(
                  layout.settings().get(FormatSettings.AVRO_SKIPS_ZONE)
                      ? ZoneOffset.UTC
                      : layout.settings().get(FormatSettings.WRITER_ZONE),
                  layout.settings().get(FormatSettings.AVRO_LEGACY_ZONE_DEFAULT),
                  isProleptic(file))
              .withRecorded(file::getMetaString);
      List<ObjectAppender> appenders =
          Arrays.stream(columns)
              .mapToObj(
                  column -> field(layout.type(column), schema, file.getSchema(), column, clock))
              .toList();
      file.sync(split.start());
      return new Records() {
        private long block = -1;
        private long row;

        @Override
        public boolean appendNext(WritableColumnVector[] vectors) throws IOException {
          if (file.pastSync(split.end())) {
            return false;
          } else if (!file.hasNext()) {
            // Avro's library treats a file that is truncated within a block as if it had ended
            // normally.
            throw new EOFException("it is cut short");
          }
          row = file.previousSync() == block ? row + 1 : 0;
          block = file.previousSync();
          LargeRows.admitBlock(file.getBlockSize());
          GenericRecord record = file.next();
          for (int column = 0; column < columns.length; column++) {
            appenders.get(column).append(record, vectors[column]);
          }
          return true;
        }

        @Override
        public long blockOffset() {
          return block;
        }

        @Override
        public long rowOffset() {
          return row;
        }

        @Override
        public void close() throws IOException {
          file.close();
        }
      };
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(input);
      throw e;
    }
  }

  private boolean isProleptic(DataFileReader<?> file) {
    if (file.getMetaString(WriterClock.SPARK_VERSION_KEY) != null) {
      return WriterClock.isSparkProleptic(
          file::getMetaString, "3.0.0", WriterClock.SPARK_HYBRID_KEY);
    }
    String recorded = file.getMetaString(AvroSchemas.PROLEPTIC_KEY);
    return recorded == null
        ? layout.settings().get(FormatSettings.AVRO_PROLEPTIC_DEFAULT)
        : Boolean.parseBoolean(recorded);
  }

  /** Hive stores an instant in milliseconds. Other writers say if they store anything else. */
  private static LongUnaryOperator timestamp(Schema stored, WriterClock clock) {
    String type = AvroTypes.logicalType(stored);
    LongUnaryOperator toMicros =
        type.endsWith("-micros")
            ? LongUnaryOperator.identity()
            : type.endsWith("-nanos")
                ? nanos -> Math.floorDiv(nanos, 1000)
                : millis -> Math.multiplyExact(millis, 1000);
    if (type.startsWith("local-")) {
      return toMicros;
    }
    LongUnaryOperator toWallClock = toMicros.andThen(clock.toWallClock());
    return clock.proleptic() ? toWallClock : toWallClock.andThen(Times::microsFromHybrid);
  }

  /** Appends one field of the records that it is given. */
  private ObjectAppender field(
      HiveType type, Schema record, Schema storedRecord, int position, WriterClock clock) {
    Schema.Field field = record.getFields().get(position);
    Schema stored = ChangedSchemas.storedField(field, storedRecord).orElse(field).schema();
    ObjectAppender appender = present(type, field.schema(), stored, clock);
    return (value, vector) -> append(appender, ((GenericRecord) value).get(position), vector);
  }

  private static void append(
      ObjectAppender appender, @Nullable Object value, WritableColumnVector vector) {
    if (value == null) {
      Vectors.appendNull(vector);
    } else {
      appender.append(value, vector);
    }
  }

  /** The file's own schema matters too: resolution does not rescale a decimal. */
  private ObjectAppender present(
      HiveType type, Schema nullable, Schema storedNullable, WriterClock clock) {
    Schema schema = AvroTypes.nonNull(nullable);
    Schema stored = storedBranch(schema, storedNullable);
    Kind kind = schema.getType() == Schema.Type.NULL ? Kind.VOID : Kind.of(type);
    if (ChangedSchemas.needConversion(schema, kind)) {
      return converted(type, schema, clock);
    }
    List<HiveType> children = Kind.children(type);
    return switch (kind) {
      case VOID -> (value, vector) -> vector.appendNull();
      case BOOLEAN -> (value, vector) -> vector.appendBoolean((Boolean) value);
      case TINYINT, SMALLINT, INT, BIGINT ->
          (value, vector) -> Vectors.appendIntegral(vector, kind, ((Number) value).longValue());
      case FLOAT -> (value, vector) -> vector.appendFloat((Float) value);
      case DOUBLE -> (value, vector) -> vector.appendDouble((Double) value);
      case DECIMAL -> {
        int scale =
            AvroTypes.size(
                stored.getObjectProp("scale") == null && AvroTypes.logicalType(stored).isEmpty()
                    ? schema
                    : stored,
                "scale");
        yield (value, vector) ->
            Vectors.appendDecimal(
                vector,
                (HiveType.DecimalOf) type,
                new BigDecimal(new BigInteger(bytes(value)), scale));
      }
      case STRING, CHAR, VARCHAR ->
          (value, vector) -> Vectors.appendText(vector, type, value.toString());
      case BINARY -> (value, vector) -> Vectors.appendBytes(vector, bytes(value));
      case DATE -> (value, vector) -> vector.appendInt(clock.day((Integer) value));
      case TIMESTAMP -> {
        LongUnaryOperator wallClock = timestamp(stored, clock);
        boolean inNanos = AvroTypes.logicalType(stored).endsWith("-nanos");
        yield (value, vector) ->
            Vectors.appendTimestamp(
                vector,
                wallClock.applyAsLong((Long) value),
                inNanos ? Math.floorMod((Long) value, NanoTimes.NANOS_PER_MICRO) : 0);
      }
      case ARRAY -> {
        ObjectAppender element =
            present(children.get(0), schema.getElementType(), stored.getElementType(), clock);
        yield (value, vector) -> {
          ((List<?>) value).forEach(each -> append(element, each, vector.getChild(0)));
          Vectors.endCollection(vector, ((List<?>) value).size());
        };
      }
      case MAP -> {
        ObjectAppender entry =
            present(children.get(1), schema.getValueType(), stored.getValueType(), clock);
        yield (value, vector) -> {
          ((Map<?, ?>) value)
              .forEach(
                  (key, each) -> {
                    Vectors.appendText(vector.getChild(0), children.get(0), key.toString());
                    append(entry, each, vector.getChild(1));
                  });
          Vectors.endCollection(vector, ((Map<?, ?>) value).size());
        };
      }
      case UNION -> union(children, schema, storedNullable, clock);
      case STRUCT ->
          ObjectAppender.struct(
              IntStream.range(0, children.size())
                  .mapToObj(child -> field(children.get(child), schema, stored, child, clock))
                  .toList());
    };
  }

  /** Decodes a value as its own type, and reads its text as the table's. */
  private ObjectAppender converted(HiveType type, Schema stored, WriterClock clock) {
    HiveType own = AvroTypes.of(stored);
    ObjectAppender decoder = present(own, stored, stored, clock);
    WritableColumnVector decoded = new OnHeapColumnVector(1, SparkTypes.toSpark(own));
    ColumnarArray only = new ColumnarArray(decoded, 0, 1);
    FieldParser parser = FieldParser.of(layout, type);
    return (value, vector) -> {
      decoded.reset();
      decoder.append(value, decoded);
      byte[] text = Values.text(only, 0, own).getBytes(UTF_8);
      parser.parse(text, 0, text.length, vector);
    };
  }

  /** The schema in the file of the values that are read by another, or else that other. */
  private static Schema storedBranch(Schema schema, Schema stored) {
    return AvroTypes.branches(stored).stream()
        .filter(branch -> branch.getType() == schema.getType())
        .min(Comparator.comparing(branch -> !branch.getFullName().equals(schema.getFullName())))
        .orElse(schema);
  }

  /** The tags leave out the union's null. */
  private ObjectAppender union(
      List<HiveType> types, Schema schema, Schema stored, WriterClock clock) {
    List<Schema> branches = AvroTypes.branches(schema);
    Schema tags = Schema.createUnion(branches);
    List<ObjectAppender> alternatives =
        IntStream.range(0, types.size())
            .mapToObj(tag -> present(types.get(tag), branches.get(tag), stored, clock))
            .toList();
    return (value, vector) -> {
      int tag = GenericData.get().resolveUnion(tags, value);
      alternatives.get(tag).append(value, vector.getChild(tag));
      Vectors.endUnion(vector, tag);
    };
  }

  private static byte[] bytes(Object value) {
    if (value instanceof GenericFixed fixed) {
      return fixed.bytes();
    }
    ByteBuffer buffer = ((ByteBuffer) value).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }
}
