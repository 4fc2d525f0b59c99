package dev.skep.exec.mr.operator;

import dev.skep.api.error.SkepException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.types.PhysicalBinaryType;
import org.apache.spark.sql.catalyst.types.PhysicalBooleanType;
import org.apache.spark.sql.catalyst.types.PhysicalByteType;
import org.apache.spark.sql.catalyst.types.PhysicalDataType;
import org.apache.spark.sql.catalyst.types.PhysicalDoubleType;
import org.apache.spark.sql.catalyst.types.PhysicalFloatType;
import org.apache.spark.sql.catalyst.types.PhysicalIntegerType;
import org.apache.spark.sql.catalyst.types.PhysicalLongType;
import org.apache.spark.sql.catalyst.types.PhysicalNullType;
import org.apache.spark.sql.catalyst.types.PhysicalShortType;
import org.apache.spark.sql.catalyst.types.PhysicalStringType;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CalendarIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Writes a row's sort key as bytes that, compared unsigned, sort as Catalyst sorts the values.
 * Equal values give equal bytes, and no key is the beginning of another.
 */
public final class KeyEncoder {
  private static final int END = 0;
  private static final int ESCAPE = 1;
  private static final int NULL_FIRST = 1;
  private static final int PRESENT = 2;
  private static final int NULL_LAST = 3;

  private final UnsafeProjection values;
  private final Writer[] fields;

  private interface Writer {
    void write(SpecializedGetters from, int ordinal, KeyBytes to);
  }

  /** The order's expressions must be bound. */
  public KeyEncoder(List<SortOrder> order, Task task) {
    values = task.projection(order.stream().map(SortOrder::child).toList());
    fields = order.stream().map(KeyEncoder::field).toArray(Writer[]::new);
  }

  public void append(InternalRow row, KeyBytes to) {
    writeAll(fields, values.apply(row), to);
  }

  private static void writeAll(Writer[] writers, InternalRow row, KeyBytes to) {
    for (int ordinal = 0; ordinal < writers.length; ordinal++) {
      writers[ordinal].write(row, ordinal, to);
    }
  }

  private static Writer field(SortOrder order) {
    Writer ascending = value(order.dataType());
    Writer descending =
        (from, ordinal, to) -> {
          int start = to.length();
          ascending.write(from, ordinal, to);
          to.invertFrom(start);
        };
    return nullable(
        order.isAscending() ? ascending : descending,
        order.nullOrdering().equals(NullsFirst$.MODULE$) ? NULL_FIRST : NULL_LAST);
  }

  private static Writer nested(DataType type) {
    return nullable(value(type), NULL_FIRST);
  }

  private static Writer nullable(Writer present, int nullMark) {
    return (from, ordinal, to) -> {
      if (from.isNullAt(ordinal)) {
        to.addByte(nullMark);
      } else {
        to.addByte(PRESENT);
        present.write(from, ordinal, to);
      }
    };
  }

  private static Writer value(DataType type) {
    PhysicalDataType stored = PhysicalDataType.apply(type);
    if (stored instanceof PhysicalNullType) {
      return (from, ordinal, to) -> {};
    } else if (stored instanceof PhysicalBooleanType) {
      return (from, ordinal, to) -> to.addByte(from.getBoolean(ordinal) ? 1 : 0);
    } else if (stored instanceof PhysicalByteType) {
      return (from, ordinal, to) -> to.addSigned(from.getByte(ordinal), Byte.BYTES);
    } else if (stored instanceof PhysicalShortType) {
      return (from, ordinal, to) -> to.addSigned(from.getShort(ordinal), Short.BYTES);
    } else if (stored instanceof PhysicalIntegerType) {
      return (from, ordinal, to) -> to.addSigned(from.getInt(ordinal), Integer.BYTES);
    } else if (stored instanceof PhysicalLongType) {
      return (from, ordinal, to) -> to.addSigned(from.getLong(ordinal), Long.BYTES);
    } else if (stored instanceof PhysicalFloatType) {
      return (from, ordinal, to) -> addFloating(from.getFloat(ordinal), to);
    } else if (stored instanceof PhysicalDoubleType) {
      return (from, ordinal, to) -> addFloating(from.getDouble(ordinal), to);
    } else if (type instanceof DecimalType decimal) {
      return decimal(decimal.precision(), decimal.scale());
    } else if (stored instanceof PhysicalStringType) {
      return (from, ordinal, to) -> addText(from.getUTF8String(ordinal), to);
    } else if (stored instanceof PhysicalBinaryType) {
      return (from, ordinal, to) -> addText(UTF8String.fromBytes(from.getBinary(ordinal)), to);
    }
    return composite(type);
  }

  private static Writer composite(DataType type) {
    if (type instanceof StructType struct) {
      Writer[] members =
          Arrays.stream(struct.fields())
              .map(member -> nested(member.dataType()))
              .toArray(Writer[]::new);
      return (from, ordinal, to) -> writeAll(members, from.getStruct(ordinal, members.length), to);
    } else if (type instanceof ArrayType array) {
      Writer element = nested(array.elementType());
      return (from, ordinal, to) -> addElements(from.getArray(ordinal), element, to);
    } else if (type instanceof MapType map) {
      Writer key = nested(map.keyType());
      Writer value = nested(map.valueType());
      return (from, ordinal, to) -> {
        MapData entries = from.getMap(ordinal);
        addElements(entries.keyArray(), key, to);
        addElements(entries.valueArray(), value, to);
      };
    } else if (type instanceof CalendarIntervalType) {
      return (from, ordinal, to) -> {
        CalendarInterval interval = from.getInterval(ordinal);
        to.addSigned(interval.months, Integer.BYTES);
        to.addSigned(interval.days, Integer.BYTES);
        to.addSigned(interval.microseconds, Long.BYTES);
      };
    }
    throw SkepException.notSupported("keys of type " + type.simpleString() + " on MapReduce");
  }

  private static Writer decimal(int precision, int scale) {
    if (precision <= Decimal.MAX_LONG_DIGITS()) {
      return (from, ordinal, to) ->
          to.addSigned(from.getDecimal(ordinal, precision, scale).toUnscaledLong(), Long.BYTES);
    }
    return (from, ordinal, to) -> {
      BigInteger unscaled =
          from.getDecimal(ordinal, precision, scale).toJavaBigDecimal().unscaledValue();
      to.addSigned(unscaled.shiftRight(Long.SIZE).longValue(), Long.BYTES);
      to.addUnsigned(unscaled.longValue(), Long.BYTES);
    };
  }

  /** Adding zero turns -0.0 into 0.0, and every NaN has the same bits, above those of infinity. */
  private static void addFloating(double value, KeyBytes to) {
    long bits = Double.doubleToLongBits(value + 0.0);
    to.addSigned(bits < 0 ? bits ^ Long.MAX_VALUE : bits, Long.BYTES);
  }

  private static void addText(UTF8String text, KeyBytes to) {
    for (int index = 0; index < text.numBytes(); index++) {
      int unit = Byte.toUnsignedInt(text.getByte(index));
      if (unit <= ESCAPE) {
        to.addByte(ESCAPE);
      }
      to.addByte(unit);
    }
    to.addByte(END);
  }

  private static void addElements(ArrayData elements, Writer element, KeyBytes to) {
    for (int index = 0; index < elements.numElements(); index++) {
      element.write(elements, index, to);
    }
    to.addByte(END);
  }
}
