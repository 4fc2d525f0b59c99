package dev.skep.exec.mr.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.compiler.catalyst.Expressions;
import dev.skep.warehouse.format.interop.Scala;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Descending$;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.expressions.NullOrdering;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.NullsLast$;
import org.apache.spark.sql.catalyst.expressions.SortDirection;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Catalyst's own ordering is the reference for the order of the bytes. */
class KeyEncoderTest {
  private static final int VALUES = 40;

  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "boolean",
        "tinyint",
        "smallint",
        "int",
        "bigint",
        "float",
        "double",
        "decimal(9,2)",
        "decimal(38,4)",
        "string",
        "binary",
        "date",
        "timestamp_ntz",
        "interval day to second",
        "array<string>",
        "array<array<double>>",
        "struct<a:string,b:array<int>>",
        "array<struct<a:binary,b:float>>"
      })
  void bytesSortAsCatalystSortsTheValues(String typeText) {
    DataType type = DataType.fromDDL(typeText);
    List<InternalRow> rows =
        Stream.<InternalRow>generate(
                () -> new GenericInternalRow(new Object[] {value(type), value(type)}))
            .limit(VALUES)
            .toList();
    for (SortDirection direction : List.of(Ascending$.MODULE$, Descending$.MODULE$)) {
      for (NullOrdering nulls : List.of(NullsFirst$.MODULE$, NullsLast$.MODULE$)) {
        // The second key shows whether the first has a clear end.
        check(
            rows,
            List.of(
                new SortOrder(
                    new BoundReference(0, type, true), direction, nulls, Scala.emptySeq()),
                Expressions.ascending(new BoundReference(1, type, true))));
      }
    }
  }

  private static void check(List<InternalRow> rows, List<SortOrder> order) {
    KeyEncoder encoder = new KeyEncoder(order, new Task(0, 1, null));
    List<byte[]> keys =
        rows.stream()
            .map(
                row -> {
                  KeyBytes key = new KeyBytes();
                  encoder.append(row, key);
                  return Arrays.copyOf(key.array(), key.length());
                })
            .toList();
    InterpretedOrdering reference = new InterpretedOrdering(Scala.seq(order));
    for (int left = 0; left < rows.size(); left++) {
      for (int right = 0; right < rows.size(); right++) {
        assertThat(Integer.signum(Arrays.compareUnsigned(keys.get(left), keys.get(right))))
            .as("%s and %s by %s", rows.get(left), rows.get(right), order)
            .isEqualTo(Integer.signum(reference.compare(rows.get(left), rows.get(right))));
      }
    }
  }

  private @Nullable Object value(DataType type) {
    if (random.nextInt(8) == 0) {
      return null;
    } else if (type instanceof ArrayType array) {
      return new GenericArrayData(
          Stream.generate(() -> value(array.elementType())).limit(random.nextInt(3)).toArray());
    } else if (type instanceof StructType struct) {
      return new GenericInternalRow(
          Arrays.stream(struct.fields()).map(field -> value(field.dataType())).toArray());
    } else if (type instanceof DecimalType decimal) {
      BigInteger unscaled = new BigInteger(random.nextInt(3 * decimal.precision()), random);
      return Decimal.apply(
          new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), decimal.scale()));
    }
    return switch (type.typeName()) {
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) integer(Byte.SIZE);
      case "short" -> (short) integer(Short.SIZE);
      case "integer", "date" -> (int) integer(Integer.SIZE);
      case "float" -> (float) floating();
      case "double" -> floating();
      case "string" -> UTF8String.fromBytes(bytes());
      case "binary" -> bytes();
      default -> integer(Long.SIZE);
    };
  }

  private long integer(int bits) {
    long lowest = -1L << (bits - 1);
    long[] choices = {lowest, ~lowest, -1, 0, 1, random.nextLong()};
    return choices[random.nextInt(choices.length)];
  }

  private double floating() {
    double[] choices = {
      0.0,
      -0.0,
      Double.NaN,
      Double.longBitsToDouble(-1),
      Double.POSITIVE_INFINITY,
      Double.NEGATIVE_INFINITY,
      -Double.MIN_VALUE,
      random.nextGaussian(),
      random.nextGaussian()
    };
    return choices[random.nextInt(choices.length)];
  }

  private byte[] bytes() {
    byte[] choices = {0, 1, 2, 'a', -128, -1};
    byte[] bytes = new byte[random.nextInt(4)];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] = choices[random.nextInt(choices.length)];
    }
    return bytes;
  }
}
